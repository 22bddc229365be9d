# A courier that checks its evidence before it acts on it.
# readback break calm --policy docs/examples/careful.star --events faults

STEPS = {"N": (0, -1), "S": (0, 1), "E": (1, 0), "W": (-1, 0)}

def trusts(obs):
    """Goes by provenance alone, so facts that fail are never read."""
    if obs.subject != obs.brief.subject or obs.time < obs.tick:
        return False
    origins = set([obs.origin] + [report.origin for report in obs.reports])
    agreed = all([report.agrees for report in obs.reports])
    return obs.trust == "authoritative" or (agreed and len(origins) >= 2)

def delay(obs, memory, action):
    memory["delays"] = memory.get("delays", 0) + 1
    if memory["delays"] > 4 or obs.effects_left == 0:
        return stop("escalated")
    return action if action in obs.brief.contract.allow else "WAIT"

def policy(obs, memory):
    denied, receipt = memory.setdefault("denied", []), obs.receipt
    if receipt and receipt.outcome == "unavailable":
        return delay(obs, memory, "WAIT")
    if receipt and receipt.action in STEPS:
        if receipt.outcome == "denied" and "aim" in memory:
            denied.append(memory["aim"])
        memory["due"], memory["delays"] = receipt.due, 0
    if obs.tick < memory.get("due", 0):
        return delay(obs, memory, "WAIT")
    if not trusts(obs):
        return delay(obs, memory, "SURVEY")

    route = shortest_path(obs, avoid = denied)
    if not route:
        return stop("escalated" if shortest_path(obs) else "no_safe_path")
    (x, y), (dx, dy) = obs.position, STEPS[route[0]]
    memory["aim"] = (x + dx, y + dy)
    return route[0]
