title: Live
world: thermostat
socket: live
