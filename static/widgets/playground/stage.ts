import type { Editor } from "../../editor/editor.ts";
import { element } from "../../lib/dom.ts";
import type { Cell } from "../../player/board.ts";
import { Player, type Showing } from "../../player/player.ts";
import type { Run, Scenario } from "../../player/types.ts";
import { type Job, lab } from "../../runtime/lab.ts";
import { sandbox } from "../../runtime/sandbox.ts";
import { Hand } from "./hand.ts";

interface StageOptions {
  editor: Editor;
  scenario(): Scenario;
  controllers(): string[];
  onCell(cell: Cell): void;
  onPoke(scenario: Scenario, said: string): void;
  onMove(): void;
}

/** Runs the scenario and shows it: with the chosen controllers and the student's policy, or by hand. */
export class Stage {
  readonly player: Player;
  readonly hand = new Hand(() => void this.show());
  readonly endings = element("div", { class: "panel-bar endings", role: "group", "aria-label": "How each run ends" });
  /** The code that the student last asked to run. No other code ever runs here. */
  policy: string | undefined;
  private job: Job<unknown> | undefined;
  private turn = 0;
  private pending: Showing | undefined;

  constructor(private readonly options: StageOptions) {
    const { onCell, onPoke, onMove } = options;
    const ask = <Result>(op: string, request: unknown) => this.ask(op, request) as Promise<Result>;
    this.player = new Player({ ask, onCell, onPoke, onMove });
    const controls = this.player.timeline.root.parentElement;
    controls?.before(this.hand.root);
    controls?.after(this.endings);
  }

  get byHand(): boolean {
    return !this.hand.root.hidden;
  }

  set byHand(byHand: boolean) {
    this.hand.root.hidden = !byHand;
  }

  /** Shows the runs as they now are, once the policy has finished any that it is busy with. */
  async show(showing: Showing = {}): Promise<void> {
    if (this.job) this.pending = showing;
    else await this.restart(showing);
  }

  /** The same, but it stops a busy policy. It is false if the runs or the policy failed. */
  async restart(showing: Showing = {}): Promise<boolean> {
    const { job, policy, player, byHand } = this;
    const { editor } = this.options;
    [this.job, this.pending, editor.running] = [undefined, undefined, false];
    const scenario = this.options.scenario();
    const runs: Run[] = this.options.controllers().map((controller) => ({ scenario, controller }));
    if (policy !== undefined) runs.push({ scenario, policy });
    const shown = byHand ? player.show([{ scenario }], { at: Infinity }) : player.show(runs, showing);
    // Only now, so that the player knows that it has been overtaken and reports nothing.
    job?.cancel();
    const turn = ++this.turn;
    const succeeded = await shown;
    if (turn !== this.turn) return false;
    this.endings.hidden = !succeeded || byHand;
    if (succeeded) this.sumUp();
    const mistake = player.lanes.at(-1)?.error;
    if (succeeded && !byHand && policy === editor.code) editor.mark(mistake);
    return succeeded && !mistake;
  }

  sumUp(): void {
    this.endings.replaceChildren(
      ...this.player.lanes.map(({ title, frames }) => {
        const badge = frames.at(-1)?.badge;
        const ending = element("span", { class: `pill ${badge?.tone}` }, badge?.text);
        return element("span", { class: "hint" }, `${title} ends `, ending);
      }),
    );
  }

  private async ask(op: string, request: unknown): Promise<unknown> {
    if (this.byHand) return this.hand.ask(op, this.options.scenario());
    if (this.policy === undefined) return lab.call(op, request);
    if (op !== "view") return sandbox.call(op, request);
    const job = sandbox.job(op, request);
    [this.job, this.options.editor.running] = [job, true];
    try {
      return await job.result;
    } finally {
      if (this.job === job) {
        [this.job, this.options.editor.running] = [undefined, false];
        // After this result has been drawn, or a long drag would show nothing until its end.
        setTimeout(() => this.pending && this.show(this.pending));
      }
    }
  }
}
