import { button, element, findAll } from "../lib/dom.ts";
import { Player } from "../player/player.ts";
import { drawTable } from "../player/table.ts";
import type { Remark, Scenario } from "../player/types.ts";
import { type Bench, errorsOf, type Panel, reveal, Work } from "./work.ts";

interface Ablated {
  cable: string;
  ending: Remark;
  changed: boolean;
  error?: { line: number; message: string };
}

/** The cause of each error in one scenario. One that several rows share is said once. */
function causesOf(rows: Ablated[]): string[] {
  const causes = rows.map(({ error }) => error && `${error.line ? `line ${error.line}: ` : ""}${error.message}`);
  return rows.flatMap(({ cable }, i) =>
    causes[i] && causes.indexOf(causes[i]) === i ? `Error with ${cable || "no cable"} cut: ${causes[i]}` : [],
  );
}

export interface Titled {
  title: string;
  scenario: Scenario;
}

/** The table of cables by scenarios. Without `scenarios` it has the bench's alone. */
export function ablationPanel(bench: Bench, scenarios?: Titled[]): Panel {
  const work = new Work("Cut each cable in turn", "runs", async () => {
    const who = bench.who();
    const columns = scenarios ?? [{ title: "This scenario", scenario: bench.scenario() }];
    const results = await work.run<Ablated[][]>(bench.kernel, "ablate", {
      scenarios: columns.map((column) => column.scenario),
      ...who,
    });
    if (!results?.[0]) return;
    const stage = element("div", { class: "instrument-stage" });
    const player = new Player({ ask: (op, request) => bench.kernel.call(op, request) });
    const rows = results[0].map((row) => row.cable || "none");
    const table = drawTable(
      { columns: columns.map((column) => column.title), rows, cells: Array(rows.length * columns.length).fill("") },
      "Cables by scenarios",
      "Cable cut",
    );
    findAll(table, "tbody td").forEach((cell, index) => {
      const column = columns[index % columns.length];
      const row = results[index % columns.length]?.[Math.floor(index / columns.length)];
      if (!row || !column) return;
      const unchanged = row.cable && !row.changed && !row.error;
      const play = button(
        unchanged ? "No change" : row.ending.text,
        async () => {
          for (const other of findAll(table, "button")) other.ariaCurrent = String(other === play);
          const whole = { scenario: column.scenario, ...who };
          stage.replaceChildren(player.root);
          player.speakUp();
          await player.show(row.cable ? [{ ...whole, cut: row.cable }, whole] : [whole], {
            titles: [row.cable ? `No ${row.cable}` : "Whole loop", "Whole loop"],
            play: true,
          });
          reveal(stage);
        },
        { class: `pill ${unchanged ? "" : row.ending.tone}` },
      );
      cell.append(play);
    });
    const hint = element("p", { class: "hint", role: "alert" }, "Choose any result to watch that run.");
    const errors = errorsOf(results.flatMap(causesOf));
    work.show(element("div", { class: "panel-body stack ablation" }, ...errors, table, hint), stage);
  });
  return work;
}
