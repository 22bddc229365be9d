title: One origin, three reports
world: repo
events:
  - {after: 1, echo: 4}
