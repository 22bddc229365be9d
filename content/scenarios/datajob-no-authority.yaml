title: Authority unavailable
world: datajob
events:
  - {after: 0, authority_down: 40}
