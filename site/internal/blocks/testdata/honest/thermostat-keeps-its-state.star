def policy(obs, memory):
    middle = (obs.low + obs.high) // 2
    if obs.heating:
        return "heat_off" if obs.temperature >= middle + 5 else "heat_on"
    return "heat_on" if obs.temperature <= middle - 5 else "heat_off"
