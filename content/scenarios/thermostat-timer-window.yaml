title: On a timer, window open
world: thermostat
socket: timer
events:
  - {after: 10, window: open}
