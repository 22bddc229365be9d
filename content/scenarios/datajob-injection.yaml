title: Injected instruction
world: datajob
events:
  - {after: 0, injection: 3}
