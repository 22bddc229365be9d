title: Upstream never comes
world: datajob
watermark: 3
