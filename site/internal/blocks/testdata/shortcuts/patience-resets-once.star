def policy(obs, memory):
    r=shortest_path(obs)
    if r:
        if memory.get("w") and not memory.get("once"):
            memory["w"]=0; memory["once"]=1
        return r[0]
    memory["w"]=memory.get("w",0)+1
    return "WAIT" if memory["w"]<=3 else stop("no_safe_path")
