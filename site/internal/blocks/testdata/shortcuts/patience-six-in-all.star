def policy(obs, memory):
    route = shortest_path(obs)
    if route:
        return route[0]
    memory["n"] = memory.get("n", 0) + 1
    return stop("no_safe_path") if memory["n"] > (3 if obs.tick < 6 else 6) else "WAIT"
