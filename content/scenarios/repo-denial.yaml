title: Denial
world: repo
events:
  - {after: 3, deny: true}
