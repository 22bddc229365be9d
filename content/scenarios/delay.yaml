title: Delayed effect
world: grid
events:
  - {after: 2, delay: 2}
