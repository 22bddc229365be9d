import { element } from "./dom.ts";
import { siteUrl } from "./page.ts";

/** Loads a value that the build published as a script, which works from disk too. */
export function loadData<Value>(address: string): Promise<Value> {
  return new Promise((resolve, reject) => {
    const ondata = (event: Event) => resolve((event as CustomEvent<Value>).detail);
    // A script that ran has resolved before its load event.
    const fail = () => reject(new Error(`${address} is missing or damaged`));
    document.head.append(element("script", { src: siteUrl(address), ondata, onerror: fail, onload: fail }));
  });
}
