title: Another job
world: datajob
events:
  - {after: 1, wrong_subject: 2}
