import { findAll } from "../lib/dom.ts";
import { keepFieldsOnBack, refuseLongText } from "./fields.ts";
import { offerOwnTab, receiveWork, submitInSandbox } from "./framed.ts";

/** What a widget's main.ts exports as `mount`. */
type Mount = (root: HTMLElement, data: never) => unknown;

/** The entry of every page's script, which is handed the widgets that the page uses. */
export function start(widgets: Record<string, Mount>): void {
  document.documentElement.classList.add("scripted");
  offerOwnTab();
  submitInSandbox();
  receiveWork();
  refuseLongText();
  keepFieldsOnBack();
  for (const script of findAll(document, "script[data-widget]")) {
    const mount = widgets[script.dataset.widget ?? ""];
    try {
      if (script.parentElement) mount?.(script.parentElement, JSON.parse(script.textContent ?? "") as never);
    } catch (error) {
      reportError(error); // and let the other widgets start
    }
  }
}
