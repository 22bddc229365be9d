title: False alarm
world: datajob
events:
  - {after: 0, false_alarm: true}
