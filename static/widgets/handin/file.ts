// The hand-in file. site/internal/gradebook reads it, and docs/grading.md describes it.

import { CARD } from "../../card/model.ts";
import { storedAnswer } from "../../lib/answers.ts";
import { courseId } from "../../lib/page.ts";
import * as store from "../../lib/store.ts";
import { hasPassed, workOn } from "../exercise/work.ts";

const FORMAT = 1;

/** lab.Task says what each field means. */
export interface Task {
  id: string;
  fingerprint?: string;
  exercise?: { cases: unknown[] };
  starter?: string;
  card?: unknown;
}

export interface Assignment {
  name: string;
  tasks: Task[];
}

/** lab.Work, which has no place for a mark. */
export interface Work {
  fingerprint?: string;
  first?: string[];
  last?: string[];
  code?: string;
  card?: unknown;
}

export interface Student {
  name: string;
  student: string;
}

function workFor({ id, fingerprint = "", starter = "", exercise, card }: Task): Work | undefined {
  if (card) {
    const saved = store.get(CARD, id);
    return saved ? { card: saved } : undefined;
  }
  if (exercise) {
    const assigned = { id, fingerprint, starter };
    const work = workOn(assigned);
    // Tinkering after a pass must not cost it.
    const code = (hasPassed(assigned) && work.passedCode) || work.code;
    return code === starter ? undefined : { fingerprint: work.fingerprint, code };
  }
  const answer = storedAnswer(id);
  return answer && { fingerprint: answer.fingerprint, first: answer.first, last: answer.last };
}

/** What would be handed in now, by task. */
export function gather({ tasks }: Assignment): Record<string, Work> {
  const all: Record<string, Work> = {};
  for (const task of tasks) {
    const work = workFor(task);
    if (work) all[task.id] = work;
  }
  return all;
}

function handIn(assignment: Assignment, { name, student }: Student): unknown {
  return {
    readback: "hand-in",
    format: FORMAT,
    course: courseId,
    assignment: assignment.name,
    name,
    student,
    made: new Date().toISOString(),
    work: gather(assignment),
    cards: store.list(CARD).flatMap(({ id, value }) => (id.includes("#") ? [] : [value])),
  };
}

export const asFile = (assignment: Assignment, who: Student) => `${JSON.stringify(handIn(assignment, who), null, 2)}\n`;

/** The same JSON, without the spaces, markup and accents that a platform's text box would wrap, drop or change. */
export function asText(assignment: Assignment, who: Student): string {
  const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(handIn(assignment, who)).replace(/[^!-~]|[<>&]/g, escaped);
}
