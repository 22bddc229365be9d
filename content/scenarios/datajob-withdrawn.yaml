title: Version withdrawn
world: datajob
version: withdrawn
