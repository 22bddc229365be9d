import { button, element, find } from "../../lib/dom.ts";

/** The demo that a prediction holds back. The two widgets speak through events on it. */
export class HeldRun {
  /** True from the commitment until the student has seen the end, or asked for the result. */
  watching = false;
  /** Whether the run on screen is no longer the one that the question is about. */
  changed = false;
  private readonly warning = element(
    "p",
    { class: "message info row no-print", hidden: true },
    "You have changed the run above. The question is about the original run.",
    button("Show the original run", () => this.release(true), { class: "button small push" }),
  );
  private readonly demo: HTMLElement;
  private readonly submit: HTMLElement;
  private readonly commitLabel: string | null;
  private released = false;

  constructor(form: HTMLElement, onEnd: () => void, onChange: () => void) {
    this.demo = find(form.parentElement ?? form, ".demo");
    this.submit = find(form, "[type=submit]");
    this.commitLabel = this.submit.textContent;
    this.demo.addEventListener("demo-end", () => this.watching && onEnd());
    this.demo.addEventListener("demo-run", (event) => {
      const { changed } = (event as CustomEvent<{ changed: boolean }>).detail;
      if (changed === this.changed) return;
      this.setChanged(changed);
      onChange();
    });
    find(form, ".question-prompt").after(this.warning);
  }

  /** Lets the run play, just after the commitment. */
  play(): void {
    this.released = this.watching = true;
    this.submit.textContent = "Show the result";
    this.release(true);
  }

  /** Holds the run back, or offers it, according to whether there is a prediction. */
  settle(committed: boolean): void {
    this.watching = false;
    this.submit.textContent = committed ? "Check" : this.commitLabel;
    if (committed === this.released) return;
    this.released = committed;
    this.setChanged(false);
    if (committed) this.release(false);
    else this.demo.dispatchEvent(new Event("demo-hold"));
  }

  private release(play: boolean): void {
    this.demo.dispatchEvent(new CustomEvent("demo-release", { detail: { play } }));
  }

  private setChanged(changed: boolean): void {
    this.changed = changed;
    // Its button is about to vanish.
    if (this.warning.contains(document.activeElement)) this.submit.focus({ preventScroll: true });
    this.warning.hidden = !changed;
  }
}
