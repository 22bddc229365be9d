import { element, findAll } from "../../lib/dom.ts";

/** One value to edit, as the kernel describes it. */
export interface Control {
  name: string;
  kind: "" | "number" | "text" | "flag" | "pair" | "set" | "list" | "map";
  doc?: string;
  choices?: string[];
  range?: [least: number, most: number];
  value: unknown;
  example?: unknown;
}

interface Entry {
  parts: HTMLElement[];
  /** Gives null for an empty field. */
  read(): unknown;
  write(value: unknown): void;
}

type Input = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

export const titleOf = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");

function numberEntry({ range }: Control, label?: string): Entry {
  const input = element("input", { class: "input", type: "number", min: range?.[0], max: range?.[1] });
  input.ariaLabel = label ?? null;
  return {
    parts: [input],
    read() {
      if (input.validity.badInput) throw new Error("This is not a number; write a whole one.");
      return input.value === "" ? null : input.valueAsNumber;
    },
    write: (value) => (input.value = String(value ?? "")),
  };
}

function pairEntry(control: Control, label: string): Entry {
  const halves = ["first", "second"].map((place) => numberEntry(control, `${label}, ${place} number`));
  return {
    parts: halves.flatMap((half) => half.parts),
    read: () => halves.map((half) => half.read()),
    write(value) {
      for (const [i, half] of halves.entries()) half.write((value as number[] | null)?.[i]);
    },
  };
}

function setEntry({ choices = [] }: Control): Entry {
  const boxes = choices.map((value) => element("input", { type: "checkbox", value }));
  return {
    parts: boxes.map((box) => element("label", { class: "control-member" }, box, box.value)),
    read: () => boxes.filter((box) => box.checked).map((box) => box.value),
    write(value) {
      for (const box of boxes) box.checked = (value as string[] | null)?.includes(box.value) ?? false;
    },
  };
}

function flagEntry(): Entry {
  const box = element("input", { type: "checkbox" });
  return { parts: [box], read: () => box.checked, write: (value) => (box.checked = value === true) };
}

function textEntry({ choices }: Control): Entry {
  const input = choices
    ? element("select", { class: "input" }, ...choices.map((choice) => new Option(choice)))
    : element("input", { class: "input", type: "text", spellcheck: "false", autocapitalize: "off" });
  return { parts: [input], read: () => input.value || null, write: (value) => (input.value = String(value ?? "")) };
}

function jsonEntry({ example }: Control): Entry {
  const placeholder = example ? `JSON, such as ${JSON.stringify(example)}` : "JSON";
  const area = element("textarea", { class: "input", spellcheck: "false", autocapitalize: "off", placeholder });
  return {
    parts: [area],
    read() {
      try {
        return JSON.parse(area.value.trim() || "null");
      } catch (error) {
        throw new Error(`This is not JSON, which puts names in straight double quotes. ${(error as Error).message}`);
      }
    },
    write: (value) => (area.value = value === null ? "" : JSON.stringify(value, null, 1).replace(/\n */g, " ")),
  };
}

const entries = {
  "": ({ value }: Control): Entry => ({ parts: [], read: () => value, write() {} }),
  number: (control: Control) => numberEntry(control),
  pair: pairEntry,
  set: setEntry,
  flag: flagEntry,
  text: textEntry,
  list: jsonEntry,
  map: jsonEntry,
};

let fields = 0;

/** A labelled entry for one control, which can say why its value was refused. */
export class Field {
  readonly root: HTMLElement;
  readonly entry: Entry;
  private readonly problem = element("div", { role: "alert" });

  constructor(control: Control, label = titleOf(control.name)) {
    this.entry = entries[control.kind](control, label);
    this.entry.write(control.value);
    const { parts } = this.entry;
    const grouped = parts.length > 1 || control.kind === "set";
    const notes = element("div", { id: `control:${++fields}` }, element("div", { class: "hint" }, control.doc));
    notes.append(this.problem);
    const head = element(
      grouped ? "div" : "label",
      { class: "control-head", role: grouped && "group", "aria-label": grouped && label },
      element("span", { class: "control-name" }, label),
      ...parts,
    );
    this.root = element("div", { class: "control", "data-kind": control.kind, hidden: !control.kind }, head, notes);
    for (const input of this.inputs) input.setAttribute("aria-describedby", notes.id);
  }

  get refused(): boolean {
    return this.problem.hasChildNodes();
  }

  show(value: unknown): void {
    this.entry.write(value);
    this.complain();
  }

  /** Hands on the value. If that fails, the field says why and keeps what was typed. */
  async submit(use: (value: unknown) => Promise<void>): Promise<void> {
    this.complain();
    try {
      await use(this.entry.read());
    } catch (error) {
      this.complain(element("p", { class: "message bad" }, `Not changed. ${(error as Error).message}`));
    }
  }

  private complain(...reasons: HTMLElement[]): void {
    this.problem.replaceChildren(...reasons);
    for (const input of this.inputs) input.ariaInvalid = String(this.refused);
  }

  private get inputs(): Input[] {
    return findAll<Input>(this.root, "input, select, textarea");
  }
}

/** A list of fields, each of which applies its value when it changes. */
export class Fields {
  readonly root = element("div", { class: "panel-body stack" });
  private shown = new Map<string, { field: Field; value: string }>();

  constructor(private readonly apply: (name: string, value: unknown) => Promise<void>) {}

  /** Starts afresh, for another scenario. */
  clear(): void {
    this.shown.clear();
    this.root.replaceChildren();
  }

  /** Rewrites only the values that changed, since the student may be typing in another field by now. */
  update(controls: Control[]): void {
    for (const control of controls) {
      const old = this.shown.get(control.name);
      const field = old?.field ?? this.add(control);
      const value = JSON.stringify(control.value);
      if (old?.value !== value) field.show(control.value);
      this.shown.set(control.name, { field, value });
    }
  }

  private add(control: Control): Field {
    const [field, { name }] = [new Field(control), control];
    const apply = async (value: unknown) => {
      const before = this.shown.get(name);
      // What was typed need not be written back, but an emptied field is to show its default.
      this.shown.set(name, { field, value: value === null ? "" : JSON.stringify(value) });
      try {
        await this.apply(name, value);
      } catch (error) {
        if (before && this.shown.get(name)?.field === field) this.shown.set(name, before);
        throw error;
      }
    };
    field.root.addEventListener("change", () => field.submit(apply));
    this.root.append(field.root);
    return field;
  }
}
