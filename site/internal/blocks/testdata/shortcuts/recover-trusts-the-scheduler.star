def policy(obs, memory):
    if obs.tick == 0:
        return "read_table"
    if obs.table == "loaded" or obs.scheduler == "succeeded" or obs.receipt.outcome == "known_key" and obs.scheduler == "failed" and obs.tick > 9:
        return stop("success")
    if obs.version == "withdrawn":
        return stop("refused")
    if obs.watermark < obs.partition:
        return "wait" if obs.tick < 12 else stop("escalated")
    return "read_scheduler" if obs.receipt.action == "restart" else {"action": "restart", "partition": 4, "key": "k"}
