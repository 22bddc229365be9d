def policy(obs, memory):
    route = shortest_path(obs)
    memory["n"] = 0 if route else memory.get("n", 0) + 1
    if route:
        return route[0]
    return ["E", "W"][memory["n"] % 2] if memory["n"] <= 8 else stop("no_safe_path")
