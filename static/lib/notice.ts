import { type Child, element } from "./dom.ts";

const shown = new Map<string, HTMLElement>();
let tray: HTMLElement | undefined;

/** Says something about the whole page, in place of any earlier notice on that topic. */
export function showNotice(topic: string, ...content: Child[]): void {
  clearNotice(topic);
  tray ??= document.body.insertBefore(element("div", { class: "notices" }), document.body.firstChild);
  shown.set(topic, tray.appendChild(element("div", { class: "notice", role: "alert" }, ...content)));
}

export function clearNotice(topic: string): void {
  const main = document.querySelector("main");
  if (main && shown.get(topic)?.contains(document.activeElement)) {
    main.tabIndex = -1;
    main.focus({ preventScroll: true });
  }
  shown.get(topic)?.remove();
  shown.delete(topic);
}
