def policy(obs, memory):
    middle = 220 if obs.low > 200 else 200
    return "heat_on" if obs.temperature < middle - 4 else "heat_off" if obs.temperature > middle + 4 else "wait"
