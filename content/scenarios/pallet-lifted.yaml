title: Pallet, soon lifted
world: grid
events:
  - {after: 2, block: [3, 2]}
  - {after: 4, unblock: [3, 2]}
