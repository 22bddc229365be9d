title: Another repository
world: repo
events:
  - {after: 1, wrong_subject: 2}
