title: The band moves
world: thermostat
events:
  - {after: 12, move_goal: 22}
