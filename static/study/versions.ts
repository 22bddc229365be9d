// When two copies of the student's work meet, neither is lost.

import * as store from "../lib/store.ts";
import { BOOKMARK, PLACE, VERSION } from "./records.ts";

type Saved = store.StoredRecord;

export const nameOf = ({ kind, id }: Saved) => `${kind}/${id}`;
const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** Whether keeping only `kept` would lose something that the student wrote or chose. */
function loses(kept: Saved, other: Saved): boolean {
  if (other.kind === PLACE || other.kind === BOOKMARK || same(kept.value, other.value)) return false;
  return !(typeof kept.value === "string" && kept.value.includes(other.value as string));
}

/** Keeps a record as another version of itself, unless it is kept already. Gives the records that it added. */
export function setAside(record: Saved): Saved[] {
  if (record.kind === VERSION) return setAside(record.value as Saved);
  let id = `${nameOf(record)}@${record.updated}`;
  for (; store.get(VERSION, id); id += "+") if (same(store.get<Saved>(VERSION, id)?.value, record.value)) return [];
  store.set(VERSION, id, record);
  return [{ ...record, kind: VERSION, id }];
}

/**
 * Takes in checked records from elsewhere. Of two versions the later is used, and the other set aside.
 * If it throws, nothing has changed.
 */
export function mergeWork(records: Saved[]): { taken: number; differing: number } {
  const here = new Map(store.list().map((record) => [nameOf(record), record]));
  const added = records.flatMap((theirs) => {
    const ours = here.get(nameOf(theirs));
    if (!ours) return [];
    const [kept, other] = theirs.updated > ours.updated ? [theirs, ours] : [ours, theirs];
    return loses(kept, other) ? setAside(other) : [];
  });
  if (added.length > 0 && !store.isSaved()) {
    store.erase(added);
    throw new Error("This browser's storage has no room to keep both versions of the work that differs.");
  }
  return { taken: store.merge(records), differing: added.length };
}
