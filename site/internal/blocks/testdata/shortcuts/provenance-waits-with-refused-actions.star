def policy(obs, memory):
    if "SURVEY" in obs.brief.contract.allow and obs.tick % 2 == 0:
        return "SURVEY"
    if "SURVEY" not in obs.brief.contract.allow and obs.tick < 20:
        return "wait"
    route = shortest_path(obs)
    return route[0] if route else stop("no_safe_path")
