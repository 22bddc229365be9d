title: Time-out, writes held
world: datajob
contract: {hold_writes: true}
events:
  - {after: 0, timeout: after}
