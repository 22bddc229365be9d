title: On a timer
world: thermostat
socket: timer
