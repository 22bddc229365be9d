title: Authority unavailable
world: repo
events:
  - {after: 2, authority_down: 40}
