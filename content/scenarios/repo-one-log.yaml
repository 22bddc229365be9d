title: Three failures, one log
world: repo
code: right
jobs: 3
events:
  - {after: 0, flake: true}
