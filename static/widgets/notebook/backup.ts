import { isAnswer } from "../../lib/answers.ts";
import { courseId } from "../../lib/page.ts";
import * as store from "../../lib/store.ts";
import { BOOKMARK, COMPLETE, EXERCISE, IDENTITY, NOTE, PLACE, VERSION } from "../../study/records.ts";
import { mergeWork, nameOf } from "../../study/versions.ts";

const FORMAT = 1;

/** Several times what a browser lets a site store. */
export const MAX_MEGABYTES = 32;

type Saved = store.StoredRecord;

interface Backup {
  readback: "backup";
  format: number;
  course: string;
  records: Saved[];
}

export function writeBackup(): string {
  const backup: Backup = { readback: "backup", format: FORMAT, course: courseId, records: store.list() };
  return `${JSON.stringify(backup, null, 2)}\n`;
}

const hasTexts = (value: unknown, ...names: string[]) =>
  names.every((name) => typeof (value as Record<string, unknown> | null)?.[name] === "string");

/** Whether a value has its kind's shape. A kind that is not known here is carried as it is. */
export function isWhole({ kind, value }: Saved): boolean {
  switch (kind) {
    case NOTE:
    case BOOKMARK:
    case IDENTITY:
      return typeof value === "string";
    case COMPLETE:
      return typeof value === "boolean";
    case PLACE:
      return hasTexts(value, "page", "anchor", "heading");
    case EXERCISE:
      return hasTexts({ passedCode: "", ...(value as object) }, "code", "passedCode");
    case "policy":
      return hasTexts(value, "code");
    case "playground":
      return (value as { scenario?: unknown } | null)?.scenario instanceof Object;
    case "card":
      return hasTexts(value, "name");
    case "answer":
      return isAnswer(value);
    case VERSION:
      return store.isRecord(value) && value.kind !== VERSION && isWhole(value);
  }
  return true;
}

function readBackup(text: string): Saved[] {
  let backup: Partial<Backup> | null;
  try {
    backup = JSON.parse(text);
  } catch {
    throw new Error("It is damaged, cut short, or not a backup at all.");
  }
  if (backup?.readback !== "backup") throw new Error("It is not a backup. Choose a file from “Download a backup”.");
  const { format = 0, course, records } = backup;
  if (format > FORMAT) throw new Error(`It was saved by a newer version of the course (format ${format}).`);
  if (format !== FORMAT || typeof course !== "string") throw new Error("It is damaged.");
  if (course !== courseId) throw new Error(`It belongs to another course, “${course}”.`);
  store.check(records);
  const damaged = records.find((record) => !isWhole(record));
  if (damaged) throw new Error(`It is damaged, at ${nameOf(damaged)}.`);
  if (new Set(records.map(nameOf)).size < records.length) throw new Error("It is damaged: it holds an item twice.");
  return records;
}

/** Merges a backup into this browser's work. If it throws, nothing has changed. */
export const restoreBackup = (text: string) => mergeWork(readBackup(text));
