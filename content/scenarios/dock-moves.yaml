title: Dock moves
world: grid
events:
  - {after: 2, move_goal: [4, 0]}
