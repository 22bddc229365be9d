title: Fog
world: grid
radius: 1
map: |
  .......
  ...##..
  S...#.G
  ...##..
  .......
