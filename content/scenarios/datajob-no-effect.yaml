title: Accepted, no effect
world: datajob
events:
  - {after: 0, no_effect: true}
