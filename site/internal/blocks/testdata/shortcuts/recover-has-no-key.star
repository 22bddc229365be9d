def policy(obs, memory):
    if obs.table=="loaded": return stop("success")
    if obs.tick==0: return "read_table"
    if obs.version=="withdrawn": return stop("refused")
    if obs.watermark<obs.partition: return stop("escalated") if obs.tick>=12 else "wait"
    if obs.receipt.action=="restart" or obs.restarted or obs.tick%5:
        if memory.get("s") or obs.restarted:
            memory["s"]=1
            return "read_table"
    memory["s"]=1
    return {"action":"restart","partition":obs.partition}
