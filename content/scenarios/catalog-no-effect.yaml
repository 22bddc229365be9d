title: Accepted, no effect
world: catalog
events:
  - {after: 1, no_effect: true}
