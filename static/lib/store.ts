// The student's work, one record to a key. A page writes over only what it has
// seen. Wherever two versions meet, one is used and the other is set aside.

import { element } from "./dom.ts";
import { showNotice } from "./notice.ts";
import { pageUrl } from "./page.ts";
import { check, FORMAT, isRecord, nameOf, type StoredRecord, VERSION } from "./record.ts";
import * as storage from "./storage.ts";
import { byWorth, combine, holds, same } from "./worth.ts";

export { isSaved } from "./storage.ts";
export type { StoredRecord };

export interface Change {
  kind: string;
  id: string;
  /** True if another page, a merge or a reset made the change, so that what is on screen is out of date. */
  external: boolean;
}

const listeners = new Set<(change: Change) => void>();

function parse(text: string | null): Partial<StoredRecord> | undefined {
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

function read(name: string): StoredRecord | undefined {
  const record = parse(storage.read(name));
  return !isNewer(record) && isRecord(record) ? record : undefined;
}

function write(name: string, record: StoredRecord | null): void {
  if (!isNewer(parse(storage.read(name)))) storage.write(name, record && JSON.stringify(record));
}

function announce(name: string, external: boolean): void {
  const [kind = "", ...id] = name.split("/");
  for (const listener of listeners) listener({ kind, id: id.join("/"), external });
}

export function getRecord<Value>(kind: string, id: string): StoredRecord<Value> | undefined {
  return read(nameOf({ kind, id })) as StoredRecord<Value> | undefined;
}

export function get<Value>(kind: string, id: string): Value | undefined {
  return getRecord<Value>(kind, id)?.value;
}

/** The course's records of one kind, or of every kind, in order of kind and id. */
export function list<Value = unknown>(kind?: string): StoredRecord<Value>[] {
  return storage
    .names()
    .filter((name) => kind === undefined || name.startsWith(`${kind}/`))
    .flatMap((name) => (read(name) as StoredRecord<Value> | undefined) ?? []);
}

/**
 * `kind` is a word such as "answer". An activity's `id` is its key. Say `untouched` of a value whose
 * text is still what the course gave, so that it never displaces the student's own.
 */
export function set(kind: string, id: string, value: unknown, { untouched = false } = {}): void {
  const name = nameOf({ kind, id });
  const updated = Math.max(Date.now(), (read(name)?.updated ?? 0) + 1);
  change(name, { format: FORMAT, kind, id, updated, value, ...(untouched && { untouched }) });
}

export function remove(kind: string, id: string): void {
  change(nameOf({ kind, id }), null);
}

function change(name: string, record: StoredRecord | null): void {
  const isStale = storage.hasMissed(name);
  if (isStale) catchUpOn(name, record);
  else write(name, record);
  announce(name, isStale);
}

/** Takes another page's change. It stays in use, unless this page's own, made without seeing it, holds it whole. */
function catchUpOn(name: string, written: StoredRecord | null): void {
  const unsaved = parse(storage.accept(name));
  const ours = written ?? (isRecord(unsaved) ? unsaved : undefined);
  if (!ours) return;
  const theirs = read(name);
  if (!theirs) write(name, ours);
  else if (holds(ours, theirs)) write(name, combine(ours, theirs));
  else {
    const used = combine(theirs, ours);
    write(name, used);
    if (holds(used, ours)) return;
    for (const version of setAside(ours)) announce(nameOf(version), true);
    showNotice(
      "stale",
      "This work was changed on another page, and that version is now shown. What you had here is kept.",
      element("a", { href: pageUrl("notebook"), target: "_blank" }, "Compare the two in your notebook"),
    );
  }
}

function catchUp(): void {
  const missed = storage.missed();
  for (const name of missed) catchUpOn(name, null);
  for (const name of missed) announce(name, true);
}

/** Removes records from under the widgets that show them. */
export function erase(records: StoredRecord[]): void {
  const names = records.map(nameOf);
  for (const name of names) {
    storage.accept(name);
    write(name, null);
  }
  for (const name of names) announce(name, true);
}

/** Keeps a record as another version of itself, unless it is kept already. Gives the records that it added. */
function setAside(record: StoredRecord): StoredRecord[] {
  if (record.kind === VERSION) return isRecord(record.value) ? setAside(record.value) : [];
  let id = `${nameOf(record)}@${record.updated}`;
  for (; get(VERSION, id); id += "+") if (same(get<StoredRecord>(VERSION, id)?.value, record.value)) return [];
  const version = { format: FORMAT, kind: VERSION, id, updated: Date.now(), value: record };
  storage.accept(nameOf(version));
  write(nameOf(version), version);
  return [version];
}

/** Writes `used` once `others` are safely set aside, and says how many that added. If it throws, nothing has changed. */
function replace(used: StoredRecord[], others: StoredRecord[]): number {
  const added = others.flatMap(setAside);
  if (added.map(nameOf).some(storage.isUnsaved)) {
    erase(added);
    throw new Error("This browser's storage has no room to keep both versions of the work that differs.");
  }
  for (const record of used) write(nameOf(record), record);
  for (const record of [...added, ...used]) announce(nameOf(record), true);
  return added.length;
}

/**
 * Takes in records from elsewhere. Of two versions it uses the one worth more, for which it helps to know
 * the `fingerprints` of the course's tasks as they are now. If it throws, nothing has changed.
 */
export function merge(records: unknown, fingerprints?: Map<string, string>): { taken: number; differing: number } {
  check(records);
  catchUp();
  const taken: StoredRecord[] = [];
  const others: StoredRecord[] = [];
  for (const theirs of records) {
    if (theirs.kind === VERSION || isNewer(parse(storage.read(nameOf(theirs))))) continue;
    const ours = read(nameOf(theirs));
    const [better, other] = byWorth(ours ?? theirs, theirs, fingerprints?.get(theirs.id));
    const used = combine(better, other);
    if (!holds(used, other)) others.push(other);
    if (!same(used.value, ours?.value)) taken.push(used);
  }
  const differing = replace(taken, others);
  const versions = records.filter(({ kind }) => kind === VERSION).flatMap(setAside);
  for (const version of versions) announce(nameOf(version), true);
  return { taken: taken.length + versions.length, differing };
}

/** Makes a version that was set aside change places with the one in use. If it throws, nothing has changed. */
export function swapIn(version: StoredRecord<StoredRecord>): void {
  catchUp();
  const current = read(nameOf(version.value));
  const chosen = current ? combine(version.value, current) : version.value;
  const updated = Math.max(Date.now(), (current?.updated ?? 0) + 1);
  replace([{ ...chosen, updated }], current ? [current] : []);
  if (same(read(nameOf(chosen))?.value, chosen.value) && !storage.isUnsaved(nameOf(chosen))) erase([version]);
}

/** Hears of every change to the course's records, in this page and in others. */
export function onChange(listener: (change: Change) => void): void {
  listeners.add(listener);
}

// A page that was kept for the Back button, or frozen in the background, has heard no storage event.
for (const event of ["storage", "pageshow", "visibilitychange"]) addEventListener(event, catchUp);
