title: Crash
world: thermostat
events:
  - {after: 10, crash: true}
