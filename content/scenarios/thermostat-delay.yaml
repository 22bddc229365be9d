title: Delayed effect
world: thermostat
events:
  - {after: 10, delay: 2}
