def policy(obs, memory):
    route = shortest_path(obs)
    if route:
        memory.pop("since", None)
        return route[0]
    return "WAIT" if obs.tick - memory.setdefault("since", obs.tick) < 3 else stop("no_safe_path")
