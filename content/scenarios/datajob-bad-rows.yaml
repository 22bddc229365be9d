title: Green run, bad rows
world: datajob
events:
  - {after: 0, bad_rows: true}
