title: Already committed
world: datajob
table: loaded
