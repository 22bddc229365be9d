import { element } from "../lib/dom.ts";

/** lab.Refused says what each field means. */
export interface Refused {
  proposal: string;
  detail: string;
  times: number;
}

export function refusal({ proposal, detail, times }: Refused): HTMLElement {
  const what = proposal ? element("code", {}, proposal) : "a proposal";
  return element(
    "li",
    {},
    "The gate refused ",
    what,
    times > 1 && ` ${times} times`,
    `: ${detail.replace(/[^?]$/, "$&.")}`,
  );
}
