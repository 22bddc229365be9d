def policy(obs, memory):
    if not memory.get("route") or obs.receipt.state == "failed":
        memory["route"] = list(shortest_path(obs) or [])
    return memory["route"].pop(0) if memory["route"] else stop("no_safe_path")
