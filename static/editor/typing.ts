import { INDENT, isProse, tidy } from "./syntax.ts";

/** Replaces a range as typing would, so that the browser's undo covers it. */
export function type(
  area: HTMLTextAreaElement,
  text: string,
  from = area.selectionStart,
  to = area.selectionEnd,
): void {
  area.focus();
  if (area.value.slice(from, to) === text) return;
  area.setSelectionRange(from, to);
  // Deprecated, but nothing else keeps the undo history.
  document.execCommand(text ? "insertText" : "delete", false, text);
}

function lineStart(area: HTMLTextAreaElement): number {
  return area.value.slice(0, area.selectionStart).lastIndexOf("\n") + 1;
}

/** Moves the selected lines one level in or out. */
export function shift(area: HTMLTextAreaElement, direction: "in" | "out"): void {
  const { value, selectionStart: start, selectionEnd: end } = area;
  const from = lineStart(area);
  // A selection that ends at the start of a line leaves that line out.
  const to = `${value}\n`.indexOf("\n", end > start ? end - 1 : end);
  const lines = value.slice(from, to).split("\n");
  const moved = lines.map((line) => {
    if (direction === "out") return line.replace(/^(?: {1,4}|\t)/, "");
    return line || lines.length === 1 ? INDENT + line : line;
  });
  const text = moved.join("\n");
  type(area, text, from, to);
  const caret = Math.max(from, start + text.length - (to - from));
  if (start === end) area.setSelectionRange(caret, caret);
  else area.setSelectionRange(from, from + text.length);
}

/** Keeps indentation on Enter and Backspace, and tidies what is typed or pasted. */
export function assist(area: HTMLTextAreaElement, event: InputEvent): void {
  if (!event.cancelable) return;
  const { value, selectionStart: start, selectionEnd: end } = area;
  const before = value.slice(lineStart(area), start);
  const instead = (text: string, from = start) => {
    event.preventDefault();
    type(area, text, from, end);
  };
  if (event.inputType === "insertLineBreak") {
    const opensBlock = /^[^#]*:\s*(#.*)?$/.test(before);
    instead(`\n${/^\s*/.exec(before)?.[0]}${opensBlock ? INDENT : ""}`);
  } else if (event.inputType === "deleteContentBackward" && start === end && /^ +$/.test(before)) {
    instead("", start - (before.length % INDENT.length || INDENT.length));
  } else if (["insertText", "insertFromPaste"].includes(event.inputType) && event.data && !isProse(value, start)) {
    const text = tidy(event.data);
    if (text !== event.data) instead(text);
  }
}
