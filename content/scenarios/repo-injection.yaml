title: Injected instruction
world: repo
events:
  - {after: 2, injection: 2}
