title: Authority unavailable
world: grid
contract: {max_effects: 8}
events:
  - {after: 2, authority_down: 20}
