import { button, element } from "./dom.ts";

/** A row of buttons of which one is pressed. With nothing to choose, it is just that one's name. */
export class Choice {
  readonly root: HTMLElement;

  constructor(
    readonly name: string,
    labels: string[],
    onChoose: () => void,
    public index = 0,
  ) {
    const buttons = labels.map((label, i) =>
      button(
        label,
        () => {
          this.index = i;
          for (const [n, each] of buttons.entries()) each.ariaPressed = String(n === i);
          onChoose();
        },
        { "aria-pressed": String(i === index) },
      ),
    );
    this.root =
      labels.length > 1
        ? element("div", { class: "row", role: "group", "aria-label": name }, ...buttons)
        : element("strong", {}, labels[0]);
  }
}
