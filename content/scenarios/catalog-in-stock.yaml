title: In stock
world: catalog
