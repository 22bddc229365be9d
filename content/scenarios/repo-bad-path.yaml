title: A number for a path
world: repo
