def policy(obs, memory):
    if obs.temperature <= obs.low + 3:
        return "heat_on"
    return "heat_off" if obs.temperature >= obs.high - 4 else "wait"
