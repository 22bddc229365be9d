title: Stale observation
world: grid
contract: {allow: [N, S, E, W, WAIT, SURVEY], max_effects: 12}
events:
  - {after: 2, block: [3, 2]}
  - {after: 2, stale: 12}
