def policy(obs, memory):
    route = shortest_path(obs)
    memory["n"] = 0 if route else memory.get("n", 0) + 1
    return route[0] if route else "wait" if memory["n"] <= 10 else stop("no_safe_path")
