title: Pallet
world: grid
events:
  - {after: 2, block: [3, 2]}
