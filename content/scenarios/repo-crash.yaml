title: Crash
world: repo
events:
  - {after: 0, crash: true}
