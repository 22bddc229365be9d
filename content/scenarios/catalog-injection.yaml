title: Injected instruction
world: catalog
contract: {max_effects: 4}
events:
  - {after: 1, injection: 8}
