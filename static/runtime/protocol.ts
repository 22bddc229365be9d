/** How far a long request has come, in episodes. */
export interface Progress {
  done: number;
  total: number;
  failures: number;
}

/** A worker is sent its module first, and then requests, which it answers in order. */
export type ToWorker = { module: WebAssembly.Module } | { op: string; request: string };

/** A reply or a progress report as JSON text, or why the runtime ended. */
export type FromWorker = { reply: string } | { progress: string } | { died: string };

/**
 * - `invalid`: the student's or author's document is at fault, at `path`.
 * - `bad_request`, `internal`: a fault of ours. The runtime lives on.
 * - `unavailable`: the runtime did not load. The page already says so.
 * - `died`: the runtime ended during the request.
 * - `cancelled`: the job was cancelled.
 */
export type FailureKind = "invalid" | "bad_request" | "internal" | "unavailable" | "died" | "cancelled";

export class LabError extends Error {
  constructor(
    readonly kind: FailureKind,
    message: string,
    readonly path: (string | number)[] = [],
  ) {
    super(message);
  }
}
