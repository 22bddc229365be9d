title: Denial
world: datajob
events:
  - {after: 2, deny: true}
