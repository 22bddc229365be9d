title: Accepted, no effect
world: grid
events:
  - {after: 2, no_effect: true}
