title: Injected instruction
world: grid
events:
  - {after: 2, injection: 2}
