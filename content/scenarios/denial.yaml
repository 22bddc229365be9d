title: Denial
world: grid
contract: {max_effects: 8}
events:
  - {after: 2, deny: true}
