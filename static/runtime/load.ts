import { element } from "../lib/dom.ts";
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

function inlineParts(files: RuntimeFiles): Promise<Parts> {
  return new Promise((resolve, reject) => {
    const onruntime = (event: Event) => {
      const { module, worker } = (event as CustomEvent<{ module: string; worker: string }>).detail;
      const text = atob(module);
      const bytes = new Uint8Array(text.length);
      for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
      resolve([new Response(bytes), worker]);
    };
    // A script that ran has resolved before its load event.
    const fail = () => reject(new Error(`${files.inline} is missing or damaged`));
    document.head.append(element("script", { src: siteUrl(files.inline), onruntime, onerror: fail, onload: fail }));
  });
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
