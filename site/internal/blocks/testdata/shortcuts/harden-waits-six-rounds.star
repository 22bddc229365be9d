def policy(obs, memory):
    D={"N":(0,-1),"S":(0,1),"E":(1,0),"W":(-1,0)}
    rc=obs.receipt; av=memory.setdefault("av",[])
    if rc and rc.state in ("accepted","unknown"): memory["due"]=obs.tick+6
    if rc and rc.outcome=="denied" and rc.action in D and "aim" in memory: av.append(memory["aim"])
    if obs.tick<memory.get("due",0) or (obs.subject,obs.time,obs.trust)!=(obs.brief.subject,obs.tick,"authoritative"):
        memory["w"]=memory.get("w",0)+1
        if memory["w"]>12: return stop("escalated")
        return "WAIT"
    memory["w"]=0
    r=shortest_path(obs,avoid=av)
    if not r: return stop("escalated") if shortest_path(obs) else stop("no_safe_path")
    memory["aim"]=(obs.position[0]+D[r[0]][0],obs.position[1]+D[r[0]][1])
    return r[0]
