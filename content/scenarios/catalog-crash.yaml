title: Crash
world: catalog
events:
  - {after: 1, crash: true}
