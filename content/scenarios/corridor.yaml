title: One corridor, pallet soon lifted
world: grid
map: |
  #######
  S.....G
  #######
events:
  - {after: 2, block: [3, 1]}
  - {after: 5, unblock: [3, 1]}
