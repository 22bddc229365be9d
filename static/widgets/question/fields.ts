import { button, find, findAll } from "../../lib/dom.ts";
import { spoken } from "../../lib/spoken.ts";

/** The part of a question that the student fills in. An empty answer clears it. */
export interface Field {
  read(): string[];
  write(answer: string[]): void;
}

export function choiceField(root: HTMLElement): Field {
  const inputs = findAll<HTMLInputElement>(root, "input[name=answer]");
  return {
    read: () => inputs.flatMap((input) => (input.checked ? input.value : [])).sort(),
    write(answer) {
      for (const input of inputs) input.checked = answer.includes(input.value);
    },
  };
}

export function typedField(root: HTMLElement): Field {
  const input = find<HTMLInputElement>(root, "input[name=answer]");
  return {
    read: () => [input.value],
    write([text = ""]) {
      input.value = text;
    },
  };
}

/** Gives each item a pair of buttons, and tells `moved` in words what they did. */
export function orderField(root: HTMLElement, moved: (said: string) => void): Field {
  const list = find(root, ".question-options");
  const items = () => findAll(list, ".option");
  const shuffled = items();
  const idOf = (item: HTMLElement) => item.dataset.option ?? "";

  for (const item of shuffled) {
    const name = spoken(find(item, ".option-text")).trim();
    const mover = (arrow: string, direction: string, step: number) => {
      const move = () => {
        const place = items().indexOf(item) + step;
        const neighbour = items()[place];
        if (!neighbour) return;
        // Moving the item itself would take the focus from its button.
        item.insertAdjacentElement(step < 0 ? "afterend" : "beforebegin", neighbour);
        moved(`${name} is now ${place + 1} of ${shuffled.length}.`);
      };
      return button(arrow, move, {
        class: `button small move-${direction}`,
        "aria-label": `Move ${direction}: ${name}`,
      });
    };
    find(item, ".option-label").append(mover("↑", "up", -1), mover("↓", "down", 1));
  }
  return {
    read: () => items().map(idOf),
    write(answer) {
      list.append(...[...shuffled].sort((a, b) => answer.indexOf(idOf(a)) - answer.indexOf(idOf(b))));
    },
  };
}
