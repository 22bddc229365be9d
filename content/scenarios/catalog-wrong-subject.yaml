title: Another enquiry
world: catalog
events:
  - {after: 0, wrong_subject: 1}
