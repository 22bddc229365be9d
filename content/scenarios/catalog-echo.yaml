title: One origin, three reports
world: catalog
check_answers: false
events:
  - {after: 1, echo: 2}
