// The peer of the large map: one search at the start, and one at each pallet.

const { readFileSync } = require("node:fs");
const { BreadthFirstFinder, Grid } = require("pathfinding");

const { picture, goal, replans } = JSON.parse(readFileSync(process.argv[2], "utf8"));
const began = performance.now();
const rows = picture.trim().split("\n");
const floor = new Grid(rows.map((row) => [...row].map((mark) => Number(mark === "#"))));
const finder = new BreadthFirstFinder();
const lengths = replans.map(({ from, pallet }) => {
  if (pallet) floor.setWalkableAt(...pallet, false);
  // A search marks the grid that it is given, so the library asks for a copy.
  return finder.findPath(...from, ...goal, floor.clone()).length - 1;
});
const { version } = require("pathfinding/package.json");
console.log(JSON.stringify({ version, lengths, milliseconds: performance.now() - began }));
