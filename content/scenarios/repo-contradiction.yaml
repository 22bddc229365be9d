title: Contradiction
world: repo
events:
  - {after: 1, contradiction: 4}
