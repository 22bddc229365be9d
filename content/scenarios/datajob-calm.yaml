title: Plain failure
world: datajob
