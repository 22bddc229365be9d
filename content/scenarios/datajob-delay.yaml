title: Delayed effect
world: datajob
events:
  - {after: 0, delay: 2}
