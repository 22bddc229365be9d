title: Time-out after the commit
world: datajob
events:
  - {after: 0, timeout: after}
