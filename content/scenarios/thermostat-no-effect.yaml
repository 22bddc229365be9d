title: Accepted, no effect
world: thermostat
events:
  - {after: 10, no_effect: true}
