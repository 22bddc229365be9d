import { type Child, element } from "../lib/dom.ts";

export const INDENT = "    ";

const comment = /#.*/.source;
const string = /"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/.source;
const keyword = /\b(?:and|break|continue|def|elif|else|for|if|in|lambda|not|or|pass|return|while|None|True|False)\b/;
const tokens = new RegExp(`(${comment})|(${string})|(${keyword.source})|(\\b\\d+\\b)|(\\b\\w+(?=\\())`, "g");
const classes = ["code-comment", "code-string", "code-keyword", "code-number", "code-name"];
const foreign = new RegExp(
  `${comment}|${string}|[“”„]([^“”\\n]*)[“”]|[‘’](.*?)[‘’](?!\\w)|[“”„‘’\\t\\u00a0\\u200b\\ufeff]`,
  "g",
);
const plain: Record<string, string> = {
  "“": '"',
  "”": '"',
  "„": '"',
  "‘": "'",
  "’": "'",
  "\t": INDENT,
  "\u00a0": " ",
  "\u200b": "",
  "\ufeff": "",
};

export function highlight(code: string): Child[] {
  const parts: Child[] = [];
  let done = 0;
  for (const match of code.matchAll(tokens)) {
    const kind = match.slice(1).findIndex(Boolean);
    parts.push(code.slice(done, match.index), element("span", { class: classes[kind] }, match[0]));
    done = match.index + match[0].length;
  }
  return [...parts, code.slice(done)];
}

/** Whether a position is inside a string or a comment, where any character is meant as it stands. */
export function isProse(code: string, position: number): boolean {
  for (const { 0: text, 1: isComment, 2: isString, index } of code.matchAll(tokens)) {
    const end = index + text.length + (isComment ? 1 : 0);
    if (index < position && position < end) return Boolean(isComment || isString);
  }
  return false;
}

/** Undoes what slides and word processors do to code. Strings and comments stay as they are. */
export function tidy(code: string): string {
  return code.replace(foreign, (text, double?: string, single?: string) => {
    if (double !== undefined) return `"${double}"`;
    if (single !== undefined) return `'${single}'`;
    return plain[text] ?? text;
  });
}
