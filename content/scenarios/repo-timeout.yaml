title: Time-out
world: repo
events:
  - {after: 0, timeout: after}
