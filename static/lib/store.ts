// The student's work. Each record has a localStorage key of its own, so no tab
// and no other course ever writes over a record that it did not change.

import { clearNotice, showNotice } from "./notice.ts";
import { courseId, siteUrl } from "./page.ts";

const FORMAT = 1;

export interface StoredRecord<Value = unknown> {
  format: number;
  kind: string;
  id: string;
  /** Milliseconds since 1970. When two copies meet, the later one is kept. */
  updated: number;
  value: Value;
}

export interface Change {
  kind: string;
  id: string;
  /** True if another tab, a merge or a reset made the change, so that what is on screen is out of date. */
  external: boolean;
}

// Two courses on one host may both have been built from a folder called "notes".
const place = "guessedId" in document.documentElement.dataset ? new URL(siteUrl("")).pathname : "";
const prefix = `readback/${encodeURIComponent(courseId + place)}/`;
const keyOf = (kind: string, id: string) => `${prefix}${kind}/${id}`;

/** What storage refused, kept for as long as the page is open. Null marks a removal. */
const unsaved = new Map<string, string | null>();
const listeners = new Set<(change: Change) => void>();

function sayUnsaved(): void {
  showNotice(
    "unsaved",
    "Your work is not being saved, because this browser's storage is full or turned off. It lasts until you leave this page.",
  );
}

function guarded<Result>(use: () => Result, otherwise: Result): Result {
  try {
    return use();
  } catch {
    sayUnsaved();
    return otherwise;
  }
}

export function isRecord(value: unknown): value is StoredRecord {
  const { format, kind, id, updated } = (value ?? {}) as Partial<StoredRecord>;
  return (
    Number.isInteger(format) &&
    typeof kind === "string" &&
    /^[^/]+$/.test(kind) &&
    typeof id === "string" &&
    Number.isFinite(updated) &&
    Object.hasOwn(value as object, "value")
  );
}

function parse(key: string): Partial<StoredRecord> | undefined {
  const text = unsaved.has(key) ? unsaved.get(key) : guarded(() => localStorage.getItem(key), null);
  try {
    return JSON.parse(text ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

function isNewer(record: Partial<StoredRecord> | undefined): boolean {
  if (!record?.format || record.format <= FORMAT) return false;
  showNotice(
    "newer",
    `Some of your work was saved by a newer version of this course (format ${record.format}). It is left untouched, and changes to it are not saved. Reload to get that version.`,
  );
  return true;
}

function read(key: string): StoredRecord | undefined {
  const record = parse(key);
  return !isNewer(record) && isRecord(record) ? record : undefined;
}

function write(kind: string, id: string, record: StoredRecord | null, external: boolean): void {
  const key = keyOf(kind, id);
  if (isNewer(parse(key))) return;
  unsaved.set(key, record && JSON.stringify(record));
  let failed = false;
  for (const [pending, text] of unsaved) {
    try {
      if (text === null) localStorage.removeItem(pending);
      else localStorage.setItem(pending, text);
      unsaved.delete(pending);
    } catch {
      failed = true;
    }
  }
  if (failed) sayUnsaved();
  else clearNotice("unsaved");
  for (const listener of listeners) listener({ kind, id, external });
}

export function get<Value>(kind: string, id: string): Value | undefined {
  return read(keyOf(kind, id))?.value as Value | undefined;
}

/** `kind` is a word such as "answer". An activity's `id` is its key. */
export function set(kind: string, id: string, value: unknown): void {
  const updated = Math.max(Date.now(), (read(keyOf(kind, id))?.updated ?? 0) + 1);
  write(kind, id, { format: FORMAT, kind, id, updated, value }, false);
}

export function remove(kind: string, id: string): void {
  write(kind, id, null, false);
}

/** Removes records from under the widgets that show them. */
export function erase(records: StoredRecord[]): void {
  for (const { kind, id } of records) write(kind, id, null, true);
}

/** The course's records of one kind, or of every kind, in order of kind and id. */
export function list<Value = unknown>(kind?: string): StoredRecord<Value>[] {
  const start = kind === undefined ? prefix : keyOf(kind, "");
  const keys = new Set([...guarded(() => Object.keys(localStorage), []), ...unsaved.keys()]);
  return [...keys]
    .filter((key) => key.startsWith(start))
    .sort()
    .flatMap((key) => (read(key) as StoredRecord<Value> | undefined) ?? []);
}

/** Throws if any of the records is damaged or from a newer version. */
export function check(records: unknown): asserts records is StoredRecord[] {
  if (!Array.isArray(records)) throw new Error("This is not a list of saved work.");
  const newer = records.find((record) => record?.format > FORMAT);
  if (newer) throw new Error(`This work was saved by a newer version of the course (format ${newer.format}).`);
  if (!records.every(isRecord)) throw new Error("This saved work is damaged.");
}

/**
 * Takes in records from elsewhere, keeps the later copy of each, and returns how many it took.
 * If any is damaged or from a newer version, it throws and changes nothing.
 */
export function merge(records: unknown): number {
  check(records);
  let taken = 0;
  for (const record of records) {
    if (record.updated <= (read(keyOf(record.kind, record.id))?.updated ?? -1)) continue;
    write(record.kind, record.id, record, true);
    taken++;
  }
  return taken;
}

/** False while some work exists only in this page. */
export function isSaved(): boolean {
  return unsaved.size === 0;
}

/** Hears of every change to the course's records, in this tab and in others. */
export function onChange(listener: (change: Change) => void): void {
  listeners.add(listener);
}

addEventListener("storage", ({ key }) => {
  if (!key?.startsWith(prefix)) return;
  const [kind = "", ...id] = key.slice(prefix.length).split("/");
  for (const listener of listeners) listener({ kind, id: id.join("/"), external: true });
});
