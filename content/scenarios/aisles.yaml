title: Aisles
world: grid
map: |
  .........
  .###.###.
  S.......G
  .###.###.
  .........
events:
  - {after: 3, block: [6, 2]}
