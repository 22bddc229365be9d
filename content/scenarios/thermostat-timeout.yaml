title: Time-out
world: thermostat
events:
  - {after: 10, timeout: before}
