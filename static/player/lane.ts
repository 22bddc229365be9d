import { element, redraw } from "../lib/dom.ts";
import type { Cell } from "./board.ts";
import { type Cables, Diagram } from "./diagram.ts";
import { Picture } from "./picture.ts";
import type { Frame, Lane, Scene } from "./types.ts";

/** How many past steps the strip of glyphs keeps in sight. */
const glyphsBehind = 7;

/** One episode's column: title, picture, loop diagram, glyphs and notes. */
export class LaneView {
  private readonly title = element("strong", { class: "lane-title" });
  private readonly badge = element("span");
  private readonly glyphs = element("div", { class: "glyphs", "aria-hidden": "true" });
  private readonly notes = element("div", { class: "lane-notes" });
  private readonly picture: Picture;
  private readonly diagram: Diagram;
  readonly root = element("div", { class: "lane", role: "group" });

  constructor(onCell?: (cell: Cell) => void, cables?: Cables) {
    this.picture = new Picture(onCell);
    this.diagram = new Diagram(cables);
    const head = element("div", { class: "lane-head" }, this.title, this.badge);
    this.root.append(head, this.picture.root, this.diagram.root, this.glyphs, this.notes);
  }

  /** Shows a round, or the last one of a lane that ended sooner. */
  paint(lane: Lane, round: number, cut: string | undefined): void {
    const frames = lane.frames.slice(0, round + 1);
    const frame = frames.at(-1);
    if (!frame) return;
    this.root.ariaLabel = this.title.textContent = lane.title;
    this.title.title = lane.doc;
    this.badge.textContent = frame.badge.text;
    this.badge.className = `pill ${frame.badge.tone ?? "running"}`;
    this.picture.paint(sceneAfter(lane.scene, frames), lane.title);
    this.diagram.paint(frame.stages, cut);
    const past = frames.slice(1).slice(-glyphsBehind);
    this.glyphs.replaceChildren(
      ...past.map((step) => element("span", { class: step === frame ? "now" : step.glyph.tone }, step.glyph.text)),
      ...(frame.ahead ?? []).map((glyph) => element("span", { class: "ahead", "data-glyph": glyph })),
    );
    redraw(
      this.notes,
      ...(frame.notes ?? []).map((note) => element("p", { class: note.tone }, note.text)),
      ...(frame.printed ? [element("pre", { class: "printed", tabindex: 0 }, frame.printed)] : []),
    );
  }
}

function sceneAfter(first: Scene, frames: Frame[]): Scene {
  const shapes = new Map(first.shapes.map((shape) => [shape.id, shape]));
  const cells = [...(first.twin.cells ?? [])];
  let order = [...shapes.keys()];
  for (const frame of frames) {
    for (const shape of frame.shapes ?? []) shapes.set(shape.id, shape);
    Object.assign(cells, frame.cells);
    order = frame.order ?? order;
  }
  return {
    ...first,
    summary: frames.at(-1)?.summary ?? first.summary,
    shapes: order.flatMap((id) => shapes.get(id) ?? []),
    twin: { ...first.twin, cells },
  };
}
