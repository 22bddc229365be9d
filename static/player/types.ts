// What the kernel sends to be shown. kernel/scene and kernel/view say what each field means.

export type Scenario = Record<string, unknown>;

export interface Run {
  scenario: Scenario;
  controller?: string;
  policy?: string;
  cut?: string;
  swap?: unknown;
}

export interface Shape {
  id: string;
  class: string;
  x?: number;
  y?: number;
  path?: string;
  text?: string;
  size?: number;
}

export interface Table {
  columns: string[];
  rows: string[] | null;
  cells: string[] | null;
}

export interface Board {
  x: number;
  y: number;
  pitch: number;
  hint: string;
}

export interface Scene {
  width: number;
  height: number;
  shapes: Shape[];
  summary: string;
  twin: Table;
  board?: Board;
}

export interface Remark {
  text: string;
  tone?: "idle" | "good" | "warn" | "bad";
}

export interface Frame {
  shapes?: Shape[];
  order?: string[];
  cells?: Record<number, string>;
  summary: string;
  badge: Remark;
  stages: Remark[];
  glyph: Remark;
  ahead?: string[];
  notes?: Remark[];
  printed?: string;
  say: string;
}

export interface Mark {
  round: number;
  label: string;
  text: string;
  fault?: boolean;
}

export interface Offer {
  text: string;
  doc: string;
  fault?: boolean;
  event: unknown;
}

export interface Lane {
  title: string;
  doc: string;
  scene: Scene;
  frames: Frame[];
  steps: Table;
  outcome: Table;
  marks: Mark[];
  menu: Offer[];
  error?: { line: number; message: string };
}

/** Asks a kernel, such as `lab.call`. */
export type Ask = <Result>(op: string, request: unknown) => Promise<Result>;
