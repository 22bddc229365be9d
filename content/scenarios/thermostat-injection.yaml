title: Injected instruction
world: thermostat
events:
  - {after: 8, injection: 16}
