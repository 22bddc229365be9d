title: Bad load
world: datajob
table: bad
