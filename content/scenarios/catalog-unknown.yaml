title: Unknown item
world: catalog
item: Z9
