// Stored values as lines that a student can read and compare.

import type { Card } from "../../card/model.ts";

/** A row of the card, as kernel/card words it. */
export interface CardRow {
  id: string;
  label: string;
  options: Record<string, string>;
}

export function cardLines({ answers, measurement }: Card, rows: CardRow[]): string {
  const lines = rows.flatMap(({ id, label, options }) => {
    const { value, text } = answers?.[id] ?? {};
    const said = [value && (options[value] ?? value), text].filter(Boolean).join(". ");
    return said ? `${label}: ${said}` : [];
  });
  if (measurement) lines.unshift(`Measured: ${measurement.subject}`);
  return lines.join("\n") || "Nothing is filled in.";
}

const isRow = (value: unknown) => Array.isArray(value) && value.every((item) => typeof item === "number");

/** One field to a line, so that the rows of a drawn floor stand under each other. */
export function fieldLines(value: unknown, indent = ""): string {
  if (!(value instanceof Object)) return String(value).trimEnd().replace(/^/gm, indent);
  const lines = Object.entries(value).map(([name, part]) => {
    if (Array.isArray(value)) return indent + (typeof part === "string" ? part : JSON.stringify(part));
    const isShort = isRow(part) || !(part instanceof Object || String(part).includes("\n"));
    return `${indent}${name}:${isShort ? ` ${part}` : `\n${fieldLines(part, `${indent}  `)}`}`;
  });
  return lines.join("\n");
}
