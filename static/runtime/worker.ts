// The worker's side of wasm/main.go. It is bundled after Go's wasm_exec.js.

import type { FromWorker, ToWorker } from "./protocol.ts";

declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

type Handle = (op: string, request: string) => unknown;

const send = (message: FromWorker) => postMessage(message);
const die = (cause: unknown) => send({ died: String(cause) });

const ready = new Promise<Handle>((readbackReady) => {
  Object.assign(self, { readbackReady, readbackProgress: (progress: string) => send({ progress }) });
});

async function receive(message: ToWorker): Promise<void> {
  if ("module" in message) {
    const go = new Go();
    await go.run(await WebAssembly.instantiate(message.module, go.importObject));
  } else {
    const reply = (await ready)(message.op, message.request);
    if (typeof reply === "string") return send({ reply });
  }
  die("the runtime exited");
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => receive(data).catch(die));
addEventListener("messageerror", () => die("the runtime could not be handed to its worker"));
