title: Dock closed
world: grid
blocked: [[6, 2]]
