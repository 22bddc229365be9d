title: Heater unplugged
world: thermostat
socket: unplugged
