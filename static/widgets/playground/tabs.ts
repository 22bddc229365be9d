import { Choice } from "../../lib/choice.ts";
import { element, findAll } from "../../lib/dom.ts";

/** A panel that shows one of its parts at a time. `more` goes in its bar. */
export class Tabs {
  readonly root: HTMLElement;
  private readonly choice: Choice;

  constructor(
    label: string,
    private readonly parts: Record<string, HTMLElement>,
    ...more: HTMLElement[]
  ) {
    this.choice = new Choice(label, Object.keys(parts), () => this.paint());
    const bar = element("div", { class: "panel-bar" }, this.choice.root, ...more);
    this.root = element("section", { class: "panel", "aria-label": label }, bar, ...Object.values(parts));
    this.paint();
  }

  show(part: HTMLElement): void {
    findAll(this.choice.root, "button")[Object.values(this.parts).indexOf(part)]?.click();
  }

  private paint(): void {
    for (const [i, part] of Object.values(this.parts).entries()) part.hidden = i !== this.choice.index;
  }
}
