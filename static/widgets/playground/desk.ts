// Where the playground's work is kept. docs/playground.md lists the records.

import { isShared, readShared, type Shared } from "../../lib/share.ts";
import * as store from "../../lib/store.ts";

const SETUP = "playground";
const POLICY = "policy";
const OWN = "own";
const COPY = "#copy-";

type Setup = Omit<Shared, "code">;

/** The student's own work, a link, or the copy that a link becomes when it is first changed. */
export class Desk {
  private constructor(
    /** A link has none. */
    private id: string | undefined,
    private readonly link?: Shared,
  ) {}

  static own(): Desk {
    return new Desk(OWN);
  }

  /** False of an address in the page, such as the skip link's. */
  static isAddress(fragment: string): boolean {
    return fragment === "" || fragment.startsWith(COPY) || isShared(fragment);
  }

  static async at(fragment: string): Promise<Desk> {
    if (isShared(fragment)) return new Desk(undefined, await readShared(fragment));
    if (!fragment.startsWith(COPY)) return Desk.own();
    if (store.get(SETUP, fragment.slice(1))) return new Desk(fragment.slice(1));
    throw new Error("This address names a copy that is not in this browser. To pass work on, use Share.");
  }

  static copies(): { address: string; title: string }[] {
    return store
      .list<Partial<Setup> | null>(SETUP)
      .filter(({ id }) => id !== OWN)
      .sort((a, b) => b.updated - a.updated)
      .map(({ id, updated, value }) => {
        const when = new Date(updated).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
        return { address: `#${id}`, title: `${value?.scenario?.title ?? "Untitled"}, ${when}` };
      });
  }

  get kind(): "own" | "link" | "copy" {
    if (this.id === undefined) return "link";
    return this.id === OWN ? "own" : "copy";
  }

  get address(): string {
    return this.kind === "copy" ? `#${this.id}` : "";
  }

  get setup(): Setup | undefined {
    return this.id ? store.get<Setup>(SETUP, this.id) : this.link;
  }

  /** The code that came with the link, if any did. Otherwise the student's own is in use. */
  get sharedCode(): string | undefined {
    return this.id ? store.get<{ code: string }>(POLICY, this.id)?.code : this.link?.code;
  }

  code(world: string): string | undefined {
    return this.sharedCode ?? store.get<{ code: string }>(POLICY, world)?.code;
  }

  saveSetup(setup: Setup): void {
    store.set(SETUP, this.keep(), setup);
  }

  saveCode(world: string, code: string): void {
    store.set(POLICY, this.sharedCode === undefined ? world : this.keep(), { code });
  }

  discard(): void {
    for (const kind of [SETUP, POLICY]) if (this.id) store.remove(kind, this.id);
  }

  /** Hears when another tab has changed this desk's setup, or any code. */
  static onChange(current: () => Desk, onSetup: () => void, onCode: () => void): void {
    store.onChange(({ kind, id, external }) => {
      if (external && kind === SETUP && id === current().id) onSetup();
      if (external && kind === POLICY) onCode();
    });
  }

  private keep(): string {
    if (this.id) return this.id;
    const { code, ...setup } = this.link ?? {};
    this.id = `${COPY.slice(1)}${crypto.getRandomValues(new Uint32Array(1))[0]}`;
    store.set(SETUP, this.id, setup);
    if (code !== undefined) store.set(POLICY, this.id, { code });
    // Unless storage failed, when the link is all that a reload would have.
    if (store.isSaved()) history.replaceState(null, "", this.address);
    return this.id;
  }
}
