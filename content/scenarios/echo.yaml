title: One origin, three reports
world: grid
events:
  - {after: 2, echo: 2}
