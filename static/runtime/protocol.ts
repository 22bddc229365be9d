/** How far a long request has come, in episodes. */
export interface Progress {
  done: number;
  total: number;
  failures: number;
}

/** The backstop for a student's policy. kernel/script has the same figures. */
export const MAX_CALL_MILLISECONDS = 5000;
export const MAX_MEMORY_BYTES = 512 * 2 ** 20;

/** What the sandbox learnt from the worker that it last lost to a request. Calls count from 1. */
export interface Attempt {
  /** Announce every call of a policy from this one on. */
  announceFrom?: number;
  /** That call passed this limit, and is not to run again. */
  overrun?: "time" | "memory";
}

/** A worker is sent its module first, and then requests, which it answers in order. */
export type ToWorker = { module: WebAssembly.Module } | { op: string; request: string; attempt?: string };

/**
 * A reply or a progress report as JSON text, or why the runtime ended. `call` is n as call n of a policy
 * begins, 0 while none runs, and -n while calls from n on are running unannounced.
 */
export type FromWorker = { reply: string } | { progress: string } | { call: number } | { died: string };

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
