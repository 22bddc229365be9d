title: Tests fail
world: repo
