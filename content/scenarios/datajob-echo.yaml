title: One origin, three reports
world: datajob
events:
  - {after: 1, echo: 4}
