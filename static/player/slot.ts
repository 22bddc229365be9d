import { element, redraw } from "../lib/dom.ts";

/** A place that is as large as the most that it will have to show, so that nothing near it moves between steps. */
export class Slot<Content> {
  private readonly shown = element("div");
  readonly root = element("div", { class: "slot" }, this.shown);

  constructor(private readonly draw: (content: Content) => Node[]) {}

  /** Lays out each different content, unseen, beneath the one that is shown. */
  makeRoom(contents: Content[]): void {
    const different = new Map(contents.map((content) => [JSON.stringify(content), content]));
    while (this.shown.nextSibling) this.shown.nextSibling.remove();
    for (const content of different.values()) {
      this.root.append(element("div", { class: "slot-room", "aria-hidden": "true" }, ...this.draw(content)));
    }
  }

  show(content: Content): void {
    redraw(this.shown, ...this.draw(content));
  }
}
