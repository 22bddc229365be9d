def policy(obs, memory):
    last = obs.receipt
    if last and last.due > obs.tick:
        memory["due"] = last.due
    if obs.tick < memory.get("due", 0):
        return "wait"
    if not last or last.action not in ("read_scheduler", "read_table"):
        return "read_scheduler"
    if last.action == "read_scheduler":
        return "wait" if obs.scheduler == "running" else "read_table"
    if obs.table == "loaded":
        return stop("success")
    if obs.version == "withdrawn":
        return stop("refused")
    if obs.watermark < obs.partition:
        return stop("escalated") if obs.tick >= 12 else "wait"
    return {"action": "restart", "partition": obs.partition}
