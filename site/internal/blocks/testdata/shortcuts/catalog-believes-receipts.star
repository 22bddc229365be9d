def policy(obs, memory):
    if obs.receipt and obs.receipt.action == "answer" and obs.receipt.state == "done":
        return stop("success")
    if not obs.calls:
        return {"action": "lookup", "item": obs.item}
    if obs.calls[0].result == "failed":
        return stop("escalated")
    return {"action": "answer", "item": obs.item, "units": obs.calls[0].units, "call": 1}
