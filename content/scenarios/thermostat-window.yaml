title: A window opens
world: thermostat
events:
  - {after: 10, window: open}
