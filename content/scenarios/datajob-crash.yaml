title: Crash
world: datajob
events:
  - {after: 0, crash: true}
