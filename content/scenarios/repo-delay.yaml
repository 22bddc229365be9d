title: Delayed effect
world: repo
events:
  - {after: 0, delay: 2}
