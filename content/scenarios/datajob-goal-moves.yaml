title: Another partition
world: datajob
contract:
  grants:
    - {action: restart, identity: the operations account, purpose: restore the orders table, resource: partition 4, expires: 16}
    - {action: restart, identity: the operations account, purpose: restore the orders table, resource: partition 5, expires: 16}
events:
  - {after: 1, move_goal: 5}
