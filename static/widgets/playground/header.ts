import { button, element } from "../../lib/dom.ts";
import type { Scenario } from "../../player/types.ts";
import { Desk } from "./desk.ts";
import { type Form, same } from "./draft.ts";

export interface Listed {
  name: string;
  scenario: Scenario;
}

export const labelled = (label: string, select: HTMLElement): HTMLElement =>
  element("label", { class: "picker" }, element("span", { class: "hint" }, label), select);

/** The choice of world and scenario. */
export class Pickers {
  private readonly worlds = element("select", { class: "input" });
  private readonly scenarios = element("select", { class: "input" });
  readonly parts = [labelled("World", this.worlds), labelled("Scenario", this.scenarios)];

  constructor(
    private readonly listed: Listed[],
    open: (scenario: Scenario) => void,
  ) {
    this.worlds.onchange = () => open({ world: this.worlds.value });
    this.scenarios.onchange = () =>
      open(listed.find(({ name }) => name === this.scenarios.value)?.scenario ?? { world: this.worlds.value });
  }

  update({ world, worlds, scenario }: Form): void {
    this.worlds.replaceChildren(...worlds.map(({ name, title }) => new Option(title, name, false, name === world)));
    const listed = [{ name: "", scenario: { events: [], world } }, ...this.listed];
    const options = listed
      .filter((each) => each.scenario.world === world)
      .map((each: Listed) => {
        const title = String(each.scenario.title ?? (each.name || "Defaults"));
        return element("option", { value: each.name, selected: same(each.scenario, scenario) }, title);
      });
    if (!options.some((option) => option.selected)) {
      options.unshift(element("option", { selected: true, disabled: true }, `${scenario.title ?? "Defaults"}, edited`));
    }
    this.scenarios.replaceChildren(...options);
  }
}

/** Says whose work is on screen, and leads to the student's own and to their copies of links. */
export function drawDesks(desk: Desk): HTMLElement[] {
  const copies = Desk.copies();
  if (desk.kind === "own" && copies.length === 0) return [];
  const select = element("select", { class: "input", onchange: () => (location.hash = select.value) });
  if (desk.kind === "link") select.append(new Option("The link", location.hash));
  for (const { address, title } of [{ address: "", title: "My own work" }, ...copies]) {
    select.append(new Option(title, address, false, desk.kind !== "link" && address === desk.address));
  }
  const discard = () => {
    if (!confirm("Delete this copy, with any code that came with it?")) return;
    desk.discard();
    location.hash = "";
  };
  const code = desk.sharedCode === undefined ? "The editor holds your own policy." : "Your own work stays as it is.";
  const words = {
    own: "Links that you changed are kept as copies.",
    link: `Opened from a link. Changes to it go to a copy. ${code}`,
    copy: `Saved as a copy. ${code}`,
  };
  const parts: HTMLElement[] = [labelled("Showing", select), element("span", { class: "hint" }, words[desk.kind])];
  return desk.kind === "copy" ? [...parts, button("Delete copy", discard, { class: "button small" })] : parts;
}
