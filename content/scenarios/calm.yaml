title: Calm floor
world: grid
