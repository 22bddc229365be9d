import { element, findAll } from "../lib/dom.ts";
import { Picture } from "../player/picture.ts";
import { Player } from "../player/player.ts";
import type { Scenario, Scene } from "../player/types.ts";
import { lab } from "../runtime/lab.ts";
import { type Bench, figure, finding, type Inputs, numberField, type Panel, type Who, Work } from "./work.ts";

export interface Bounds {
  events?: string[] | null;
  depth?: number;
  horizon?: number;
  all?: boolean;
}

interface Size extends Required<Omit<Bounds, "all">> {
  total: number;
  limit: number;
  kinds: { name: string; label: string; doc: string }[];
}

interface Report {
  summary: string;
  survived: boolean;
  counterexample: Scenario | null;
  already_fails: boolean;
  outcome: { error?: unknown } | null;
  heat?: Scene;
}

/** A counterexample, with the scenario that was searched and who it defeats. */
export interface Found {
  scenario: Scenario;
  from: Scenario;
  who: Who;
}

export interface BreakPanel extends Panel {
  start(): Promise<void>;
}

/**
 * The search for a counterexample. It begins with the given bounds, and says how large it is before it starts.
 * `onFound` may keep a counterexample, and gives what to show under the verdict.
 */
export function breakPanel(bench: Bench, first: Bounds = {}, onFound?: (found: Found) => HTMLElement): BreakPanel {
  const kinds = element("div", { class: "row" });
  const [depthField, depth] = numberField("Events at once", 1, 1, 8);
  const [horizonField, horizon] = numberField("Rounds", 1, 1, 1000);
  const all = element("input", { type: "checkbox", checked: first.all });
  const bounds = () => ({
    events: findAll<HTMLInputElement>(kinds, ":checked").map((box) => box.value),
    depth: depth.valueAsNumber,
    horizon: horizon.valueAsNumber,
  });

  const work = new Work("Break it", "schedules", async () => {
    const who = bench.who();
    const request = { scenario: bench.scenario(), ...who, ...bounds(), all: all.checked };
    const report = await work.run<Report>(bench.kernel, "break.view", request);
    if (!report) return;
    const verdict = report.survived
      ? finding("Survived", "good", report.summary)
      : finding("Broken", "bad", report.summary);
    // Code that has an error before anything is added has not been put to the test.
    if (onFound && report.counterexample && !(report.already_fails && report.outcome?.error)) {
      verdict.append(onFound({ scenario: report.counterexample, from: request.scenario, who }));
    }
    const player = report.counterexample && new Player({ ask: (op, body) => bench.kernel.call(op, body) });
    const run = player && element("div", { class: "panel breakage-run" }, player.root);
    work.show(element("div", { class: "panel-body breakage" }, verdict, run, report.heat && heatMap(report.heat)));
    player?.speakUp();
    if (report.counterexample) void player?.show([{ scenario: report.counterexample, ...who }], { play: true });
  });

  async function measure(asked: Bounds): Promise<Size | undefined> {
    work.start.disabled = true;
    try {
      if (asked.events?.length === 0) throw new Error("Choose at least one kind of event.");
      const size = await lab.call<Size>("break.size", { scenario: bench.scenario(), ...asked });
      work.start.disabled = size.total > size.limit;
      const over = work.start.disabled ? `, and the limit is ${figure(size.limit)}. Make it smaller` : "";
      work.status.textContent = `This search has ${figure(size.total)} schedules${over}.`;
      return size;
    } catch (error) {
      work.status.textContent = (error as Error).message;
      return undefined;
    }
  }

  let world: unknown = null;
  let prepared: Scenario | undefined;
  async function prepare(): Promise<void> {
    prepared = bench.scenario();
    // The student's settings stay, unless the events on offer have changed.
    const same = world === bench.scenario().world;
    const size = await measure(same ? bounds() : first);
    if (!size || same) return;
    world = bench.scenario().world;
    [depth.valueAsNumber, horizon.valueAsNumber] = [size.depth, size.horizon];
    kinds.replaceChildren(
      ...size.kinds.map(({ name, label, doc }) => {
        const box = element("input", { type: "checkbox", value: name, checked: size.events?.includes(name) });
        return element("label", { class: "instrument-field", title: doc }, box, label);
      }),
    );
  }

  work.form.prepend(
    element("details", {}, element("summary", {}, "Kinds of event to try"), kinds),
    element(
      "div",
      { class: "row" },
      depthField,
      horizonField,
      element("label", { class: "instrument-field" }, all, "Count every failure"),
    ),
  );
  work.form.addEventListener("input", () => work.form.checkValidity() && measure(bounds()));
  lab.onRestart(prepare);
  void prepare();
  return {
    root: work.root,
    reset() {
      work.reset();
      void prepare();
    },
    follow(inputs: Inputs) {
      work.follow(inputs);
      if (prepared !== bench.scenario()) void prepare();
    },
    async start() {
      await prepare();
      work.start.focus();
      work.start.click();
    },
  };
}

function heatMap(heat: Scene): HTMLElement {
  const picture = new Picture();
  picture.paint(heat, "Where it hurts");
  return element("figure", {}, picture.root, element("figcaption", { class: "hint" }, heat.summary));
}
