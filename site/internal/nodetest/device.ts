// A stand-in for a browser profile, in which a test decides when each page hears of what.

import type * as modules from "./page.ts";

/** page.ts, bundled by node_test.go. */
declare const PAGE_SCRIPT: string;

const globals = "{ localStorage, document, location, addEventListener, Date }";
const load = new Function("globals", `const ${globals} = globals; ${PAGE_SCRIPT}; return modules`);

export type Page = typeof modules & {
  /** Until then the page is like one that is kept for the Back button: it knows of no other page's change. */
  hear(event: "storage" | "pageshow" | "visibilitychange"): void;
  /** The text of the notices on show. */
  notices(): string;
};

/** Just enough of an element to hold a notice. */
class Element {
  children: (Element | string)[] = [];
  setAttribute(): void {}
  append(...children: (Element | string)[]): void {
    this.children.push(...children);
  }
  appendChild(child: Element): Element {
    this.append(child);
    return child;
  }
  insertBefore = this.appendChild;
  remove(): void {
    this.children = [];
  }
  toString(): string {
    return this.children.join("");
  }
}

/** One clock for every device. It moves whenever it is read. */
let time = 1_000_000;

export class Device {
  readonly items: Record<string, string> = Object.create({
    getItem: (key: string) => this.items[key] ?? null,
    removeItem: (key: string) => delete this.items[key],
    setItem: (key: string, text: string) => {
      if (this.isFull && text.length > (this.items[key]?.length ?? 0)) throw new Error("The quota is exceeded.");
      this.items[key] = text;
    },
  });
  /** A full storage takes nothing that makes it larger. */
  isFull = false;

  open(course = "study"): Page {
    const events = new Map<string, () => void>();
    const body = new Element();
    const loaded = load({
      localStorage: this.items,
      document: {
        body,
        documentElement: { dataset: { course } },
        createElement: () => new Element(),
        querySelector: () => null,
      },
      location: { href: "http://127.0.0.1/course/a.html" },
      addEventListener: (event: string, listener: () => void) => events.set(event, listener),
      Date: { now: () => ++time },
    });
    return { ...loaded, hear: (event) => events.get(event)?.(), notices: () => String(body) };
  }

  backup(): string {
    return this.open().backup.writeBackup();
  }

  restore(backup: string): { taken: number; differing: number } {
    return this.open().backup.restoreBackup(backup, []);
  }

  get<Value>(kind: string, id: string): Value | undefined {
    return this.open().store.get<Value>(kind, id);
  }

  /** The values that are set aside. */
  aside(): unknown[] {
    return this.open()
      .store.list<{ value: unknown }>("version")
      .map((version) => version.value.value);
  }
}

/** Draws whole numbers below a bound, the same ones for the same seed. */
export function seeded(seed: number): (bound: number) => number {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}
