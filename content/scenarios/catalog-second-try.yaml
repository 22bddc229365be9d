title: Failed lookup, two allowed
world: catalog
contract: {limits: {lookup: 2}}
events:
  - {after: 0, outage: true}
