title: Flaky test
world: repo
code: right
flaky: 30
seed: 3
