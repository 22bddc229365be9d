title: Delayed answer
world: catalog
events:
  - {after: 1, delay: 1}
