title: Noisy and slower
world: thermostat
noise: 12
observe_every: 2
