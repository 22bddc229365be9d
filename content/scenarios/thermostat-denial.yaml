title: Denial
world: thermostat
events:
  - {after: 10, deny: true}
