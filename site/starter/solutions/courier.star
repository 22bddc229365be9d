def policy(obs, memory):
    route = shortest_path(obs)
    return route[0] if route else stop("no_safe_path")
