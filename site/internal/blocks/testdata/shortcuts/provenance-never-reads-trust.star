def policy(obs, memory):
    route = obs.subject == obs.brief.subject and obs.time == obs.tick and shortest_path(obs)
    if route:
        memory["n"] = 0
        return route[0]
    memory["n"] = memory.get("n", 0) + 1
    if memory["n"] > 8:
        return stop("no_safe_path")
    return "SURVEY" if "SURVEY" in obs.brief.contract.allow else "WAIT"
