title: Stale observation
world: repo
events:
  - {after: 3, stale: 20}
  - {after: 3, move_goal: 10}
