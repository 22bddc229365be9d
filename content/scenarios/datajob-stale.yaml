title: Stale observation
world: datajob
watermark: 3
events:
  - {after: 3, stale: 20}
  - {after: 4, upstream: ready}
