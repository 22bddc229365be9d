title: Stale call log
world: catalog
events:
  - {after: 1, stale: 2}
