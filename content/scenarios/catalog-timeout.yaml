title: Time-out
world: catalog
events:
  - {after: 1, timeout: after}
