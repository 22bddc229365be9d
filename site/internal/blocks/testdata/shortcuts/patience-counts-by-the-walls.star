def policy(obs, memory):
    r=shortest_path(obs)
    if r: return r[0]
    k=str(obs.blocked); memory[k]=memory.get(k,0)+1
    return "WAIT" if memory[k]<=3 else stop("no_safe_path")
