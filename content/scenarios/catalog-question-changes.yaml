title: The question changes
world: catalog
contract: {limits: {lookup: 2}}
events:
  - {after: 1, move_goal: B2}
