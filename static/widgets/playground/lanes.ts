import { button, element } from "../../lib/dom.ts";
import type { Form } from "./draft.ts";

export const MAX_LANES = 4;

interface Switches {
  onController(name: string): void;
  onPolicy(): void;
  onHand(): void;
}

/** The switches that say who runs. */
export class LaneSwitches {
  readonly root = element("div", { class: "panel-bar", role: "group", "aria-label": "Who runs" });
  private readonly policy: HTMLElement;
  private readonly hand: HTMLElement;
  private controllers = new Map<string, HTMLElement>();

  constructor(private readonly switches: Switches) {
    this.policy = button("Your policy", switches.onPolicy, { class: "button small" });
    this.hand = button("Drive by hand", switches.onHand, { class: "button small" });
  }

  offer(controllers: Form["controllers"]): void {
    this.controllers = new Map(
      controllers.map(({ name, title, doc }) => [
        name,
        button(title, () => this.switches.onController(name), { class: "button small", title: doc }),
      ]),
    );
    this.root.replaceChildren(...this.controllers.values(), this.policy, this.hand);
  }

  update(chosen: string[], policy: boolean, byHand: boolean): void {
    for (const [name, control] of this.controllers) control.ariaPressed = String(!byHand && chosen.includes(name));
    this.policy.ariaPressed = String(!byHand && policy);
    this.hand.ariaPressed = String(byHand);
  }
}
