import type { Loaded } from "./load.ts";
import { type Attempt, type FailureKind, type FromWorker, LabError, type Progress, type ToWorker } from "./protocol.ts";

interface Waiting {
  resolve(result: unknown): void;
  reject(error: LabError): void;
  onProgress?: (progress: Progress) => void;
  onCall?: (call: number) => void;
}

/** How the sandbox follows the calls of a student's policy. */
interface Supervision {
  attempt: Attempt;
  onCall(call: number): void;
}

interface Reply {
  result?: unknown;
  error?: { kind: FailureKind; message: string; path?: (string | number)[] };
}

/** One worker, and the requests that it has yet to answer. */
export class Connection {
  /** Why it ended, once it has. */
  ended?: LabError;
  private readonly worker: Promise<Worker | undefined>;
  private readonly waiting: Waiting[] = [];

  constructor(loading: Promise<Loaded>) {
    this.worker = loading
      .then((loaded) => (this.ended ? undefined : this.start(loaded)))
      .catch((error: Error) => void this.end(new LabError("unavailable", error.message)));
  }

  private start({ module, workerUrl }: Loaded): Worker {
    const worker = new Worker(workerUrl);
    worker.addEventListener("message", ({ data }) => this.receive(data));
    worker.addEventListener("error", (event) => {
      event.preventDefault();
      this.end(new LabError("died", event.message || "its worker did not start"));
    });
    worker.postMessage({ module } satisfies ToWorker);
    return worker;
  }

  private receive(message: FromWorker): void {
    if ("died" in message) {
      this.end(new LabError("died", message.died));
    } else if ("progress" in message) {
      this.waiting[0]?.onProgress?.(JSON.parse(message.progress));
    } else if ("call" in message) {
      this.waiting[0]?.onCall?.(message.call);
    } else {
      const { result, error }: Reply = JSON.parse(message.reply);
      const waiting = this.waiting.shift();
      if (error) waiting?.reject(new LabError(error.kind, error.message, error.path));
      else waiting?.resolve(result);
    }
  }

  ask<Result>(
    op: string,
    body: unknown,
    onProgress?: Waiting["onProgress"],
    supervision?: Supervision,
  ): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.ended) return reject(this.ended);
      const request = JSON.stringify(body);
      const attempt = supervision && JSON.stringify(supervision.attempt);
      this.waiting.push({ resolve: resolve as Waiting["resolve"], reject, onProgress, onCall: supervision?.onCall });
      void this.worker.then((worker) => worker?.postMessage({ op, request, attempt } satisfies ToWorker));
    });
  }

  /** Ending the worker is the only way to stop a run, or to free its memory. */
  end(cause: LabError): void {
    this.ended ??= cause;
    void this.worker.then((worker) => worker?.terminate());
    for (const waiting of this.waiting.splice(0)) waiting.reject(this.ended);
  }
}
