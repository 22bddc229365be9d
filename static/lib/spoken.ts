/** A node's text. Unlike textContent, it gives a formula as 1/2 or 2^4, and not as 12 or 24. */
export function spoken(node: Node): string {
  const formula = node instanceof Element && node.matches("math") && node.getAttribute("aria-label");
  return formula || (node instanceof Text ? node.data : [...node.childNodes].map(spoken).join(""));
}
