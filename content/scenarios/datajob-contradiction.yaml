title: Contradiction
world: datajob
events:
  - {after: 1, contradiction: 4}
