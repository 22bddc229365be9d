title: Upstream late
world: datajob
watermark: 3
events:
  - {after: 5, upstream: ready}
