import { element } from "../lib/dom.ts";

/** The reply to "reference": what a policy can read, call and return in one world. */
export interface Reference {
  title: string;
  doc: string;
  sections: { title: string; doc: string; entries: { code: string; doc: string }[] }[];
}

export function drawReference({ title, doc, sections }: Reference): HTMLElement[] {
  const parts = sections.flatMap((section) => [
    element("p", {}, element("strong", {}, section.title), " ", section.doc),
    element(
      "ul",
      {},
      ...section.entries.map((entry) => element("li", {}, element("code", {}, entry.code), " ", entry.doc)),
    ),
  ]);
  const name = `Reference: ${title}`;
  return [
    element("summary", {}, name),
    element(
      "div",
      { class: "scroll", tabindex: 0, role: "group", "aria-label": name },
      element("p", {}, doc),
      ...parts,
    ),
  ];
}
