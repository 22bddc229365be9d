DELTA = {"N": (0, -1), "S": (0, 1), "E": (1, 0), "W": (-1, 0)}
def policy(obs, memory):
    last = obs.receipt
    if last and last.due:
        memory["due"] = last.due
    if last and last.outcome == "denied":
        memory["avoid"] = memory.get("avoid", []) + [memory["target"]]
    doubts = [obs.subject != obs.brief.subject, obs.time < obs.tick, obs.trust != "authoritative", obs.tick < memory.get("due", 0)]
    if any(doubts) or last and last.outcome == "unavailable":
        return "WAIT" if obs.effects_left else stop("escalated")
    route = shortest_path(obs, avoid=memory.get("avoid", []))
    if route == None:
        return stop("escalated")
    memory["target"] = tuple([a + b for a, b in zip(obs.position, DELTA[route[0]])])
    return route[0]
