title: One origin, three reports
world: thermostat
events:
  - {after: 12, echo: 12}
