title: Denial
world: catalog
contract: {max_effects: 4}
events:
  - {after: 0, deny: true}
