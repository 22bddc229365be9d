def policy(obs, memory):
    if obs.version == "withdrawn":
        return stop("refused")
    if obs.watermark < obs.partition:
        return "wait" if obs.tick < 12 else stop("escalated")
    steps = memory.setdefault("steps", ["read_table"])
    if steps:
        return steps.pop(0)
    if obs.table == "loaded":
        return stop("success")
    steps.extend(["wait", "wait", "wait", "read_table"])
    return {"action": "restart", "partition": obs.partition, "key": "night"}
