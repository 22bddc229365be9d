title: Contradiction
world: grid
contract: {allow: [N, S, E, W, WAIT, SURVEY]}
events:
  - {after: 2, contradiction: 6}
