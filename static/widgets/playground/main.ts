import { Editor } from "../../editor/editor.ts";
import type { Reference } from "../../editor/reference.ts";
import { button, element, find, redraw } from "../../lib/dom.ts";
import type { Shared } from "../../lib/share.ts";
import { LabError, lab } from "../../runtime/lab.ts";
import { sandbox } from "../../runtime/sandbox.ts";
import { Fields } from "./controls.ts";
import { Desk } from "./desk.ts";
import { Draft, type Edit, type Form, type Gesture } from "./draft.ts";
import { Events } from "./events.ts";
import { Floor } from "./floor.ts";
import { drawDesks, type Listed, Pickers } from "./header.ts";
import { Instruments } from "./instruments.ts";
import { tabsOf } from "./tabs.ts";
import { Takeaway } from "./takeaway.ts";

interface Data {
  scenarios: Listed[];
  /** What a first visit shows. */
  first: Shared;
}

interface Opened {
  desk: Desk;
  form: Form;
  controllers: string[];
}

class Playground {
  private desk: Desk;
  private draft: Draft;
  private world = "";
  /** The edit that brings in another tab's scenario, which must not be saved back to it. */
  private echo?: Edit;

  private readonly editor = new Editor({
    code: "",
    onChange: (code) => this.codeChanged(code),
    onRun: () => void this.floor.run(),
    onStop: () => this.floor.stop("Stopped. Your code is kept."),
  });
  private readonly floor: Floor = new Floor({
    editor: this.editor,
    form: () => this.draft.form,
    edit: (edit, gesture) => this.edit(edit, gesture),
    onChoice: () => this.save(),
    onRound: (round) => this.events.follow(round),
  });
  private readonly events = new Events(
    (edit) => this.draft.edit(edit),
    (remove) => void this.edit({ remove }),
  );
  private readonly settings = new Fields((name, value) => this.draft.edit({ setting: { name, value } }));
  private readonly terms = new Fields((name, value) => this.draft.edit({ term: { name, value } }));
  private readonly takeaway = new Takeaway(() => ({ ...this.setup, code: this.editor.code }));
  private readonly undo = button("Undo", () => void this.attempt(this.draft.undo()));
  private readonly redo = button("Redo", () => void this.attempt(this.draft.redo()));
  private readonly desks = element("div", { class: "row desks" });
  private readonly unasked = element(
    "p",
    { class: "message info unasked" },
    "This code came with the link. It runs only when you ask.",
  );
  private readonly pickers: Pickers;
  private readonly instruments: Instruments;

  constructor(root: HTMLElement, data: Data, opened: Opened) {
    this.desk = opened.desk;
    this.draft = this.draftOf(opened.form);
    this.pickers = new Pickers(data.scenarios, (scenario) => void this.edit({ scenario }));
    this.instruments = new Instruments(
      () => this.draft.form,
      () => this.editor.code,
      () => this.floor.controllers,
    );
    this.editor.actions.append(button("Starter code", () => this.editor.retype(this.draft.form.starter)));
    this.editor.root.prepend(this.unasked);
    const tabs = tabsOf("What to edit", {
      Policy: this.editor.root,
      Events: this.events.root,
      Settings: this.settings.root,
      Contract: this.terms.root,
    });
    const history = element("div", { class: "row push" }, this.undo, this.redo, this.takeaway.toggle);
    find(root, ".playground-head").append(...this.pickers.parts, history);
    find(root, ".playground-waiting").replaceWith(
      this.takeaway.root,
      this.desks,
      element(
        "div",
        { class: "playground-bench" },
        this.floor.root,
        element("section", { class: "panel", "aria-label": "Policy and scenario" }, ...tabs),
      ),
      element("h2", {}, "Instruments"),
      this.instruments.root,
    );
    addEventListener("keydown", (event) => this.press(event));
    Desk.onChange(
      () => this.desk,
      () => this.takeOver(),
      () => this.loadCode(),
    );
    sandbox.onRestart(() => this.floor.stop());
    this.open(opened);
  }

  open({ desk, form, controllers }: Opened): void {
    [this.desk, this.draft, this.floor.wanted, this.world] = [desk, this.draftOf(form), controllers, ""];
    this.paint({});
    this.paintDesks();
  }

  private get setup(): Shared {
    return { scenario: this.draft.form.scenario, controllers: this.floor.controllers };
  }

  private draftOf(form: Form): Draft {
    return new Draft(form, (edit) => {
      this.paint(edit);
      if (edit !== this.echo) this.save();
    });
  }

  private edit(edit: Edit, gesture?: Gesture): Promise<void> {
    return this.attempt(this.draft.edit(edit, gesture));
  }

  private attempt(work: Promise<void>): Promise<void> {
    return work.catch((error: Error) => this.floor.say(`Not changed: ${error.message}`, "bad"));
  }

  private paint(edit: Edit): void {
    const { form, past, future } = this.draft;
    const afresh = form.world !== this.world;
    this.world = form.world;
    if (afresh) this.enterWorld();
    if (afresh || edit.scenario) for (const fields of [this.settings, this.terms]) fields.clear();
    this.pickers.update(form);
    this.settings.update(form.settings);
    this.terms.update(form.terms);
    this.events.update(form);
    this.undo.ariaDisabled = String(past.length === 0);
    this.redo.ariaDisabled = String(future.length === 0);
    this.floor.update(edit, afresh);
    this.floor.say(form.said);
    this.instruments.reset();
    void this.takeaway.update();
  }

  private enterWorld(): void {
    const { world } = this;
    this.floor.offer();
    this.instruments.offer();
    this.loadCode();
    // The page already says so if the runtime fails.
    lab.call<Reference>("reference", { world }).then(
      (reference) => this.editor.showReference(reference),
      () => {},
    );
  }

  private loadCode(): void {
    this.editor.code = this.desk.code(this.world) ?? this.draft.form.starter;
    this.unasked.hidden = this.desk.kind !== "link" || this.desk.sharedCode === undefined;
  }

  private paintDesks(): void {
    redraw(this.desks, ...drawDesks(this.desk));
    this.desks.hidden = !this.desks.firstChild;
  }

  private save(): void {
    this.desk.saveSetup(this.setup);
    this.paintDesks();
    void this.takeaway.update();
  }

  private codeChanged(code: string): void {
    const { kind } = this.desk;
    this.desk.saveCode(this.world, code);
    if (kind !== this.desk.kind) this.paintDesks();
    if (this.instruments.onPolicy) this.instruments.reset();
    void this.takeaway.update();
  }

  /** Follows another tab, so that the next edit here does not write over what was done there. */
  private takeOver(): void {
    const { setup } = this.desk;
    if (!setup) return;
    this.floor.wanted = setup.controllers;
    this.echo = { scenario: setup.scenario };
    void this.edit(this.echo);
  }

  private press(event: KeyboardEvent): void {
    const key = event.key?.toLowerCase();
    const typing = (event.target as Element).matches("textarea, input.input");
    if (typing || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    (key === "y" || event.shiftKey ? this.redo : this.undo).click();
  }
}

export function mount(root: HTMLElement, data: Data): void {
  const problem = find(root, ".playground-problem");
  let playground: Playground | undefined;

  /** Opens what the address names, or else the student's own work, or else the first visit's scenario. */
  async function open(): Promise<void> {
    problem.replaceChildren();
    const fragment = location.hash;
    const sources = [() => Desk.at(fragment), async () => Desk.own(), async () => Desk.own()];
    for (const [tried, source] of sources.entries()) {
      try {
        const desk = await source();
        const { scenario, controllers } = (tried < 2 && desk.setup) || data.first;
        const opened = { desk, controllers, form: await lab.call<Form>("edit", { scenario }) };
        if (playground) playground.open(opened);
        else playground = new Playground(root, data, opened);
        return;
      } catch (error) {
        if (error instanceof LabError && error.kind === "unavailable") return;
        const cause = `${error instanceof LabError ? "This scenario cannot be opened: " : ""}${(error as Error).message}`;
        const instead = fragment
          ? "Your own work is shown instead."
          : "The first scenario is shown instead, with your code.";
        if (!problem.firstChild) problem.append(element("p", { class: "message bad" }, cause, element("br"), instead));
      }
    }
  }

  // The second half of a double click would land on the row that has moved up into the first one's place.
  root.addEventListener(
    "click",
    (event) => {
      if (event.detail < 2 || !(event.target as Element).closest("[data-once]")) return;
      event.preventDefault();
      event.stopPropagation();
    },
    { capture: true },
  );
  addEventListener("hashchange", () => Desk.isAddress(location.hash) && open());
  lab.onRestart(open);
  void open();
}
