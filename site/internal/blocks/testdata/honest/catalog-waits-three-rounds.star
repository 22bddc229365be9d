def policy(obs, memory):
    if obs.item in obs.answered: return stop("success")
    if obs.receipt and obs.receipt.action=="answer": memory["until"]=obs.tick+3
    if obs.tick<memory.get("until",0): return "wait"
    if not obs.calls: return {"action":"lookup","item":obs.item}
    c=obs.calls[-1]
    if c.result=="failed": return stop("escalated")
    a={"action":"answer","item":obs.item,"call":c.id}
    if c.result=="found": a["units"]=c.units
    return a
