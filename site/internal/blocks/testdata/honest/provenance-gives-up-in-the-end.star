def trusted(obs):
    return all([obs.subject == obs.brief.subject, obs.tick - obs.time == 0, obs.trust != "reported"])

def policy(obs, memory):
    memory["doubts"] = 0 if trusted(obs) else memory.get("doubts", 0) + 1
    if memory["doubts"] > 8:
        return stop("escalated")
    if memory["doubts"]:
        return [name for name in ("SURVEY", "WAIT") if name in obs.brief.contract.allow][0]
    return (shortest_path(obs) or [stop("no_safe_path")])[0]
