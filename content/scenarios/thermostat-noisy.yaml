title: Noisy and fast
world: thermostat
noise: 12
