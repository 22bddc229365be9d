def policy(obs, memory):
    if obs.tick < 7:
        memory["route"] = list(shortest_path(obs) or [])
    return memory["route"].pop(0) if memory["route"] else stop("no_safe_path")
