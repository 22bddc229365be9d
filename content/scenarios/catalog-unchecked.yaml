title: Answers unchecked
world: catalog
check_answers: false
