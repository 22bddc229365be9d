title: Crash
world: grid
events:
  - {after: 2, crash: true}
