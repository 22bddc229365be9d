title: Ticket changes
world: repo
events:
  - {after: 4, move_goal: 10}
