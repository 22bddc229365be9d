def policy(obs, memory):
    if obs.receipt and obs.receipt.state in ("accepted", "unknown"):
        return "wait"
    found = [call for call in obs.calls if call.item == obs.item]
    if obs.answered:
        return stop("success")
    if not found:
        return dict(action="lookup", item=obs.item)
    if found[0].result == "failed":
        return stop("escalated")
    return dict(action="answer", item=obs.item, units=found[0].units, call=found[0].id)
