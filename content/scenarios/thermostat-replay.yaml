title: Yesterday’s readings
world: thermostat
socket: replay
