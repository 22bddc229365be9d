title: Another subject
world: grid
events:
  - {after: 2, wrong_subject: 2}
