title: Short context
world: repo
context: 3
