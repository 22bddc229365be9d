import { element } from "./dom.ts";

/** The kernel writes a fact's name between backticks. This sets each one as code. */
export function withCode(text: string): (HTMLElement | string)[] {
  return text.split("`").map((part, index) => (index % 2 ? element("code", {}, part) : part));
}
