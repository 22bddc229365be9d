title: Authority unavailable
world: thermostat
events:
  - {after: 10, authority_down: 20}
