import { loadData } from "../lib/data.ts";
import { siteUrl } from "../lib/page.ts";

/** Addresses in the site. `inline` holds the other two, for a page that cannot fetch. */
export interface RuntimeFiles {
  module: string;
  worker: string;
  inline: string;
}

export interface Loaded {
  module: WebAssembly.Module;
  workerUrl: string;
}

type Parts = [module: Response, worker: string];

async function fetchOk(address: string): Promise<Response> {
  const response = await fetch(siteUrl(address));
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response;
}

function fetchParts(files: RuntimeFiles): Promise<Parts> {
  return Promise.all([fetchOk(files.module), fetchOk(files.worker).then((response) => response.text())]);
}

async function inlineParts(files: RuntimeFiles): Promise<Parts> {
  const { module, worker } = await loadData<{ module: string; worker: string }>(files.inline);
  const text = atob(module);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return [new Response(bytes), worker];
}

/** Unpacks and labels the module here, so that it does not matter what the host does. */
export async function load(files: RuntimeFiles): Promise<Loaded> {
  const canFetch = location.protocol !== "file:" && self.origin !== "null";
  const [packed, worker] = await (canFetch ? fetchParts(files) : inlineParts(files));
  const unpacked = packed.body?.pipeThrough(new DecompressionStream("gzip"));
  const response = new Response(unpacked, { headers: { "Content-Type": "application/wasm" } });
  return {
    module: await WebAssembly.compileStreaming(response),
    workerUrl: URL.createObjectURL(new Blob([worker], { type: "text/javascript" })),
  };
}
