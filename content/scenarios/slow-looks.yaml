title: Looks every third round
world: grid
observe_every: 3
events:
  - {after: 1, block: [2, 2]}
