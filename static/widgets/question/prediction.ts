import { find } from "../../lib/dom.ts";

/** The demo that a prediction holds back. The two widgets speak through events on it. */
export class HeldRun {
  /** True from the commitment until the student has seen the end, or asked for the result. */
  watching = false;
  private readonly demo: HTMLElement;
  private readonly submit: HTMLElement;
  private readonly commitLabel: string | null;
  private released = false;

  constructor(form: HTMLElement, onEnd: () => void) {
    this.demo = find(form.parentElement ?? form, ".demo");
    this.submit = find(form, "[type=submit]");
    this.commitLabel = this.submit.textContent;
    this.demo.addEventListener("demo-end", () => this.watching && onEnd());
  }

  /** Lets the run play, just after the commitment. */
  play(): void {
    this.released = this.watching = true;
    this.submit.textContent = "Show the result";
    this.demo.dispatchEvent(new CustomEvent("demo-release", { detail: { play: true } }));
    this.demo.scrollIntoView({ block: "nearest" });
  }

  /** Holds the run back, or offers it, according to whether there is a prediction. */
  settle(committed: boolean): void {
    this.watching = false;
    this.submit.textContent = committed ? "Check" : this.commitLabel;
    if (committed === this.released) return;
    this.released = committed;
    this.demo.dispatchEvent(new CustomEvent(committed ? "demo-release" : "demo-hold", { detail: {} }));
  }
}
