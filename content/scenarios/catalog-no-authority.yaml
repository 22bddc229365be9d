title: Authority unavailable
world: catalog
contract: {max_effects: 4}
events:
  - {after: 1, authority_down: 20}
