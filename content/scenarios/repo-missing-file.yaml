title: Missing file
world: repo
moved: true
