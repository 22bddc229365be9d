import { openMeasuredCard, type Probed } from "../../card/saved.ts";
import { ablationPanel } from "../../instruments/ablation.ts";
import { breakPanel } from "../../instruments/break.ts";
import { closurePanel } from "../../instruments/closure.ts";
import { sweepPanel } from "../../instruments/sweep.ts";
import type { Bench, Kernel, Panel, Who } from "../../instruments/work.ts";
import { button, element } from "../../lib/dom.ts";
import { lab } from "../../runtime/lab.ts";
import { sandbox } from "../../runtime/sandbox.ts";
import type { Form } from "./draft.ts";
import { labelled } from "./header.ts";
import { tabsOf } from "./tabs.ts";

/** The four instruments, on the student's scenario. */
export class Instruments {
  readonly root = element("section", { class: "panel instruments", "aria-label": "Instruments" });
  private readonly subject = element("select", { class: "input", onchange: () => this.reset() });
  private readonly panels: Record<string, Panel>;

  constructor(
    private readonly form: () => Form,
    code: () => string,
    chosen: () => string[],
  ) {
    const who = (): Who => (this.onPolicy ? { policy: code() } : { controller: this.subject.value });
    const runtime = () => (this.onPolicy ? sandbox : lab);
    const kernel: Kernel = {
      call: (op, request) => runtime().call(op, request),
      job: (op, request, onProgress) => runtime().job(op, request, onProgress),
    };
    const bench: Bench = { kernel, scenario: () => form().scenario, who };
    const rivals = () => chosen().filter((name) => name !== this.subject.value);
    this.panels = {
      "Closure test": closurePanel(bench, (report) => this.offerCard(report as unknown as Probed)),
      Ablation: ablationPanel(bench),
      Break: breakPanel(bench),
      Sweep: sweepPanel(bench, () => [...rivals().map((controller) => ({ controller })), who()].slice(-4)),
    };
    const roots = Object.entries(this.panels).map(([name, panel]) => [name, panel.root]);
    this.root.append(...tabsOf("Instrument", Object.fromEntries(roots), labelled("Test", this.subject)));
  }

  get onPolicy(): boolean {
    return this.subject.value === "";
  }

  /** Lists the world's controllers. */
  offer(): void {
    const chosen = this.subject.value;
    const options = this.form().controllers.map(({ name, title }) => new Option(title, name, false, name === chosen));
    this.subject.replaceChildren(new Option("Your policy", ""), ...options);
  }

  /** Clears results that are no longer about what is on screen. */
  reset(): void {
    for (const panel of Object.values(this.panels)) panel.reset();
  }

  private offerCard(report: Probed): HTMLElement {
    const subject = `${this.subject.value || "my policy"} in ${this.form().scenario.title ?? "the playground"}`;
    return button("Fill in a closure card", () => openMeasuredCard(report, subject), {
      hidden: !report.card.measurement,
    });
  }
}
