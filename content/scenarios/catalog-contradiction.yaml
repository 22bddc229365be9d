title: Contradiction
world: catalog
check_answers: false
events:
  - {after: 1, contradiction: 2}
