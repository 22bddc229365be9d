title: Renamed, retries capped
world: repo
contract: {max_effects: 12, max_retries: 1}
events:
  - {after: 1, rename: true}
