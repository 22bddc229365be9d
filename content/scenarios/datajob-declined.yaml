title: Rollback declined
world: datajob
table: bad
approver: declines
