// The course's part of localStorage, as texts by name. It remembers what this
// page has seen there, and so knows what another page has changed since.

import { clearNotice, showNotice } from "./notice.ts";
import { courseId, siteUrl } from "./page.ts";

// Two courses on one host may both have been built from a folder called "notes".
const place = "guessedId" in document.documentElement.dataset ? new URL(siteUrl("")).pathname : "";
const prefix = `readback/${encodeURIComponent(courseId + place)}/`;

let isOff = false;

function guarded<Result>(use: () => Result, otherwise: Result): Result {
  try {
    return use();
  } catch {
    isOff = true;
    return otherwise;
  }
}

const stored = (name: string) => guarded(() => localStorage.getItem(prefix + name), null);
const storedNames = () =>
  guarded(() => Object.keys(localStorage), []).flatMap((key) =>
    key.startsWith(prefix) ? key.slice(prefix.length) : [],
  );

/** Reading does not count as seeing: a widget may read a record, and still write what its box shows. */
const seen = new Map(storedNames().map((name) => [name, stored(name)]));
/** What storage refused, kept for as long as the page is open. Null marks a removal. */
const unsaved = new Map<string, string | null>();

function sayUnsaved(): void {
  showNotice(
    "unsaved",
    "Your work is not being saved, because this browser's storage is full or turned off. It lasts until you leave this page.",
  );
}

export function names(): string[] {
  if (isOff) sayUnsaved();
  return [...new Set([...storedNames(), ...unsaved.keys()])].sort();
}

export function read(name: string): string | null {
  if (isOff) sayUnsaved();
  return unsaved.has(name) ? (unsaved.get(name) ?? null) : stored(name);
}

/** Also tries again whatever was refused before. It never writes over a change that this page has missed. */
export function write(name: string, text: string | null): void {
  unsaved.set(name, text);
  for (const [pending, text] of unsaved) {
    if (hasMissed(pending)) continue;
    try {
      if (text === null) localStorage.removeItem(prefix + pending);
      else localStorage.setItem(prefix + pending, text);
      seen.set(pending, text);
      unsaved.delete(pending);
    } catch {
      // It stays among the unsaved.
    }
  }
  if (isSaved()) clearNotice("unsaved");
  else sayUnsaved();
}

/** False while some work exists only in this page. */
export function isSaved(): boolean {
  return unsaved.size === 0;
}

export const isUnsaved = (name: string) => unsaved.has(name);

export const hasMissed = (name: string) => stored(name) !== (seen.get(name) ?? null);

export const missed = () => [...new Set([...storedNames(), ...seen.keys()])].filter(hasMissed);

/** Accepts another page's change, and gives back the unsaved text that it displaces, if any. */
export function accept(name: string): string | null {
  const displaced = unsaved.get(name) ?? null;
  unsaved.delete(name);
  seen.set(name, stored(name));
  return displaced;
}
