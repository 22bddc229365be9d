title: Another room
world: thermostat
events:
  - {after: 12, wrong_subject: 12}
