title: Too slow
world: thermostat
observe_every: 14
