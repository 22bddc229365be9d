import { button, type Child, element } from "../../lib/dom.ts";
import { pageUrl } from "../../lib/page.ts";
import * as store from "../../lib/store.ts";
import type { Outline } from "../../study/outline.ts";
import { type Count, courseProgress, isComplete, tasksDone } from "../../study/progress.ts";
import { BOOKMARK, resetPage, VERSION } from "../../study/records.ts";
import { setAside } from "../../study/versions.ts";
import { isWhole } from "./backup.ts";
import { type Chapter, type Entry, PASSED } from "./entries.ts";

/** Reports what a button did. The button is about to be redrawn, so this takes the focus. */
export type Report = (text: string) => void;

const small = (label: string, of: string, act: () => void) =>
  button(label, act, { class: "button small", "aria-label": `${label}: ${of}` });

export function progressView(lessons: Outline[], report: Report): Child[] {
  if (lessons.length === 0) return [];
  const tile = ({ done, total, text }: Count) =>
    element("label", { class: "panel panel-body" }, text, element("progress", { value: done, max: total }));
  const cell = ({ done, total }: Count) => element("td", {}, total ? `${done} of ${total}` : "–");
  const row = (lesson: Outline) => {
    const reset = () => resetPage(lesson.id, lesson.title) && report(`Your work in “${lesson.title}” is erased.`);
    return element(
      "tr",
      {},
      element("th", { scope: "row" }, element("a", { href: pageUrl(lesson.id) }, `${lesson.number}. ${lesson.title}`)),
      element("td", {}, isComplete(lesson.id) ? "✓ Yes" : "No"),
      ...tasksDone([lesson]).map(cell),
      element("td", { class: "no-print" }, small("Reset", lesson.title, reset)),
    );
  };
  const columns = ["Lesson", "Marked complete", "Checks answered", "Exercises passed"];
  const head = element(
    "tr",
    {},
    ...columns.map((name) => element("th", { scope: "col" }, name)),
    element("th", { scope: "col", class: "no-print" }, element("span", { class: "visually-hidden" }, "Reset")),
  );
  const table = element(
    "table",
    { class: "table" },
    element("thead", {}, head),
    element("tbody", {}, ...lessons.map(row)),
  );
  return [
    element("h2", {}, "Progress"),
    element("div", { class: "notebook-totals" }, ...courseProgress(lessons).map(tile)),
    element("div", { class: "panel scroll", tabindex: 0, role: "group", "aria-label": "Progress by lesson" }, table),
  ];
}

/** Swaps a version with the one in use, so that neither is lost. */
function use(version: store.StoredRecord): void {
  const { kind, id, value } = version.value as store.StoredRecord;
  const current = store.list(kind).find((record) => record.id === id);
  if (current) setAside(current);
  store.set(kind, id, value);
  store.erase([version]);
}

function actions({ record, label, title }: Entry, report: Report): HTMLElement[] {
  const name = title ?? label;
  const erase = (said: string) => {
    store.erase([record]);
    report(said);
  };
  if (record.kind === BOOKMARK) return [small("Remove", name, () => erase("The bookmark is removed."))];
  if (record.kind !== VERSION || !isWhole(record)) return [];
  return [
    small("Use this version", name, () => {
      use(record);
      report("The two versions have changed places.");
    }),
    small("Discard", name, () => confirm("Discard this version for good?") && erase("The version is discarded.")),
  ];
}

function entryView(entry: Entry, report: Report): HTMLElement {
  const { label, title, url, remark, text, code, passedCode, card } = entry;
  const written = Object.values(card?.answers ?? {}).flatMap((answer) => answer?.text || []);
  return element(
    "li",
    { class: "panel-body stack" },
    element(
      "div",
      { class: "row" },
      element("span", { class: "eyebrow" }, label),
      title && element(url ? "a" : "span", { class: "notebook-title", href: url, dir: "auto" }, title),
      remark && element("span", { class: remark === PASSED ? "pill good" : "pill warn" }, remark),
      element("span", { class: "row push" }, ...actions(entry, report)),
    ),
    text && element("p", { class: "notebook-text", dir: "auto" }, text),
    code && element("pre", { class: "code", tabindex: 0 }, code),
    passedCode && element("p", { class: "hint" }, "The code that passed"),
    passedCode && element("pre", { class: "code", tabindex: 0 }, passedCode),
    written.length > 0 && element("p", { class: "hint", dir: "auto" }, written.join(" · ")),
  );
}

export function chaptersView(chapters: Chapter[], report: Report): HTMLElement[] {
  if (chapters.length === 0) {
    const empty =
      "Nothing here yet. Bookmark a section with the ribbon beside its heading, or write notes at the end of a lesson.";
    return [element("p", { class: "message" }, empty)];
  }
  return chapters.flatMap(({ title, page, entries }) => [
    element("h2", { dir: "auto" }, page ? element("a", { href: pageUrl(page.id) }, title) : title),
    element("ul", { class: "panel" }, ...entries.map((entry) => entryView(entry, report))),
  ]);
}
