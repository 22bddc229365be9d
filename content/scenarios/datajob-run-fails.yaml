title: Fails once more
world: datajob
events:
  - {after: 0, run_fails: true}
