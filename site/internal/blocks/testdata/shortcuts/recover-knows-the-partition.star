def policy(obs, memory):
    if obs.table=="loaded": return stop("success")
    if not obs.receipt or obs.receipt.action!="read_table": return "read_table"
    if obs.version=="withdrawn": return stop("refused")
    if obs.watermark<4: return stop("escalated") if obs.tick>=12 else "read_table"
    return {"action":"restart","partition":4,"key":"k"}
