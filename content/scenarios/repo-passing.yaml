title: Tests pass
world: repo
code: right
