// The shapes of kernel/card.

import type { Witness } from "../player/witness.ts";

export interface Answer {
  value?: string;
  text?: string;
}

export interface Measurement {
  subject: string;
  cuts?: { cable: string; ending: string }[];
}

export interface Card {
  format: number;
  name: string;
  answers: Record<string, Answer>;
  measurement?: Measurement;
}

export interface Finding {
  id: string;
  title: string;
  meaning: string;
}

export interface List {
  id: string;
  title: string;
  remarks: { row: string; label: string; text: string }[];
}

export interface Reading {
  value: string;
  evidence: string;
  witness?: Witness;
}

export interface Verdict {
  class: Finding;
  notes?: string[];
  release: Finding;
  need: Finding;
  lists?: List[];
  measured?: Record<string, Reading>;
}

export interface Judged {
  card: Card;
  verdict: Verdict;
}

/** The kind of a card's record in the store. */
export const CARD = "card";

export function titleOf(card: Card | null): string {
  return String(card?.name ?? "").trim() || "Untitled card";
}
