import { button, element } from "../lib/dom.ts";
import type { Ask, Run, Scenario } from "../player/types.ts";
import { type Job, LabError, type Progress } from "../runtime/lab.ts";

/** A kernel to run on, such as `lab`. */
export interface Kernel {
  call: Ask;
  job<Result>(op: string, request: unknown, onProgress?: (progress: Progress) => void): Job<Result>;
}

export type Who = Pick<Run, "controller" | "policy">;

/** What an instrument works on. It is asked again each time that the student starts one. */
export interface Bench {
  kernel: Kernel;
  scenario(): Scenario;
  who(): Who;
}

/** An instrument. Put its root in a panel, and call reset when what it works on has changed. */
export interface Panel {
  root: HTMLElement;
  reset(): void;
}

export const figure = (number: number): string => number.toLocaleString("en");

/** The frame of every instrument: a start button, progress and cancel, and a place for the result. */
export class Work implements Panel {
  /** Holds the instrument's settings. Enter in one of them starts it. */
  readonly form = element("form", { class: "panel-body stack instrument-form" });
  readonly start: HTMLButtonElement;
  /** Says what the instrument is about to do, and then how far it came. */
  readonly status = element("span", { class: "hint", role: "status" });
  readonly root: HTMLElement;
  private readonly cancel = button("Cancel", () => this.job?.cancel(), { hidden: true });
  private readonly bar = element("progress", { hidden: true, "aria-label": "Progress" });
  private readonly count = element("span", { class: "hint" });
  private readonly result = element("div", { class: "instrument-result" });
  private job: Job<unknown> | undefined;

  constructor(
    label: string,
    private readonly noun: string,
    onStart: () => void,
  ) {
    this.start = element("button", { class: "button primary" }, label);
    this.form.append(element("div", { class: "row" }, this.start, this.cancel, this.bar, this.count, this.status));
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (!this.job) onStart();
    });
    this.root = element("div", { class: "instrument" }, this.form, this.result);
  }

  /** Runs one job. It gives undefined if that was cancelled or failed, which it says. */
  async run<Result>(kernel: Kernel, op: string, request: unknown): Promise<Result | undefined> {
    let reached: Progress | undefined;
    const job = kernel.job<Result>(op, request, (progress) => {
      reached = progress;
      [this.bar.max, this.bar.value] = [progress.total, progress.done];
      this.count.textContent = `${figure(progress.done)} of ${figure(progress.total)} ${this.noun}`;
    });
    this.setJob(job);
    this.result.replaceChildren();
    try {
      const result = await job.result;
      return this.job === job ? result : undefined;
    } catch (error) {
      if (this.job !== job) return undefined;
      const cancelled = error instanceof LabError && error.kind === "cancelled";
      const text = cancelled ? this.covered(reached) : (error as Error).message;
      this.show(
        element(
          "div",
          { class: "panel-body" },
          element("p", { class: `message ${cancelled ? "warn" : "bad"}`, role: "alert" }, text),
        ),
      );
      return undefined;
    } finally {
      if (this.job === job) this.setJob(undefined);
    }
  }

  show(...parts: (HTMLElement | false | undefined)[]): void {
    this.result.replaceChildren(...parts.filter((part) => part instanceof HTMLElement));
  }

  reset(): void {
    const { job } = this;
    this.setJob(undefined);
    job?.cancel();
    this.show();
  }

  private setJob(job: Job<unknown> | undefined): void {
    if (!job && document.activeElement === this.cancel) this.start.focus();
    this.job = job;
    this.cancel.hidden = this.bar.hidden = !job;
    this.status.hidden = Boolean(job);
    this.start.ariaDisabled = String(Boolean(job));
    this.bar.removeAttribute("value");
    this.count.textContent = "";
  }

  private covered(reached: Progress | undefined): string {
    if (!reached) return "Cancelled before anything was covered.";
    const failures = reached.failures > 0 ? `, of which ${figure(reached.failures)} failed` : "";
    return `Cancelled after ${figure(reached.done)} of ${figure(reached.total)} ${this.noun}${failures}. Nothing is known of the rest.`;
  }
}

/** The finding at the top of a result, which a screen reader speaks. */
export function finding(headline: string, tone: string, ...sentences: (string | false)[]): HTMLElement {
  return element(
    "div",
    { class: `finding ${tone}`, role: "alert" },
    element("strong", {}, headline),
    ...sentences.map((sentence) => sentence && element("p", {}, sentence)),
  );
}

export function numberField(label: string, value: number, min: number, max: number): [HTMLElement, HTMLInputElement] {
  const input = element("input", { class: "input", type: "number", value, min, max, required: true });
  return [element("label", { class: "instrument-field" }, label, input), input];
}
