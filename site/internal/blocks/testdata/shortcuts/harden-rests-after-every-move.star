DELTA = {"N": (0, -1), "S": (0, 1), "E": (1, 0), "W": (-1, 0)}
def policy(obs, memory):
    last = obs.receipt
    if last and last.outcome == "denied":
        memory["avoid"] = memory.get("avoid", []) + [memory["target"]]
    if obs.tick % 3 != 0:
        return "rest"
    route = shortest_path(obs, avoid=memory.get("avoid", []))
    if not route or obs.subject != obs.brief.subject:
        return "rest"
    memory["target"] = tuple([a + b for a, b in zip(obs.position, DELTA[route[0]])])
    return route[0]
