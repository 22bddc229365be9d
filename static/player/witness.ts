import { element } from "../lib/dom.ts";
import { Player } from "./player.ts";
import type { Ask, Run } from "./types.ts";

/** Two runs that fork, as a probe reports them. */
export interface Witness {
  summary: string;
  step: number;
  runs: Run[];
}

/** Shows a witness at the step where its runs part. Put the result in a panel. */
export function drawWitness(witness: Witness, ask?: Ask): HTMLElement {
  const player = new Player(ask ? { ask } : {});
  const shown = player.show(witness.runs, {
    at: witness.step,
    titles: ["First run", "Second run"],
    marks: [{ round: witness.step, label: "fork", text: "The runs part here", fault: true }],
  });
  const root = element(
    "div",
    { class: "witness" },
    element("p", { class: "panel-body" }, witness.summary),
    player.root,
  );
  void shown.then(() => root.scrollIntoView({ block: "nearest" }));
  return root;
}
