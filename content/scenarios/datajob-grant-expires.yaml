title: Grant expires
world: datajob
watermark: 3
contract:
  grants:
    - {action: restart, identity: the operations account, purpose: restore the orders table, resource: partition 4, expires: 4}
events:
  - {after: 5, upstream: ready}
