title: Stale reading
world: thermostat
events:
  - {after: 10, stale: 16}
