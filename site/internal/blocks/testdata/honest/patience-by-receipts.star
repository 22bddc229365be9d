def policy(obs, memory):
    done = memory.setdefault("done", [])
    if obs.receipt:
        done.append(obs.receipt.action)
    route = shortest_path(obs)
    if route:
        return route[0]
    return stop("no_safe_path") if done[-3:] == ["WAIT"] * 3 else "WAIT"
