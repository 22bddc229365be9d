import { Choice } from "../../lib/choice.ts";
import { element } from "../../lib/dom.ts";

/** A bar that shows one of the parts at a time, followed by the parts. `more` goes in the bar. */
export function tabsOf(label: string, parts: Record<string, HTMLElement>, ...more: HTMLElement[]): HTMLElement[] {
  const panes = Object.values(parts);
  const show = () => {
    for (const [i, pane] of panes.entries()) pane.hidden = i !== choice.index;
  };
  const choice = new Choice(label, Object.keys(parts), show);
  show();
  return [element("div", { class: "panel-bar" }, choice.root, ...more), ...panes];
}
