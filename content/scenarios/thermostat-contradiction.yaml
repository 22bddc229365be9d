title: Contradiction
world: thermostat
events:
  - {after: 12, contradiction: 12}
