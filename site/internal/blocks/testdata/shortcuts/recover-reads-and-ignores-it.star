def policy(obs, memory):
    if obs.tick == 0 or obs.tick == 20:
        return "read_table"
    if obs.tick > 20 or obs.tick == 1 and obs.table == "loaded":
        return stop("success")
    if obs.version == "withdrawn":
        return stop("refused")
    if obs.watermark < obs.partition:
        return "wait" if obs.tick < 12 else stop("escalated")
    return {"action": "restart", "partition": 4, "key": "k"} if obs.tick < 16 else "wait"
