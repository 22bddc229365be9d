title: Time-out before the commit
world: datajob
events:
  - {after: 0, timeout: before}
