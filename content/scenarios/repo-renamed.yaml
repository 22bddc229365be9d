title: Renamed argument
world: repo
contract: {max_effects: 12}
events:
  - {after: 1, rename: true}
