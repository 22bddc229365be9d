title: Accepted, no effect
world: repo
events:
  - {after: 0, no_effect: true}
