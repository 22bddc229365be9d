title: Time-out
world: grid
events:
  - {after: 2, timeout: after}
