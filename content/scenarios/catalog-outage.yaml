title: Failed lookup
world: catalog
events:
  - {after: 0, outage: true}
