# Lessons name this scenario by its file: crossing.
title: Crossing
world: grid
map: |
  .......
  .#.#.#.
  S.....G
  .#.#.#.
events:
  - {after: 1, block: [3, 2]}
