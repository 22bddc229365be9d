// What a browser would do to the student's text behind the back of a widget.

import { element, findAll } from "../lib/dom.ts";

const refusal = element("p", { class: "message warn no-print", role: "alert" });

/** A browser silently cuts what does not fit a field's `maxlength`. This refuses it whole, and says so. */
export function refuseLongText(): void {
  addEventListener("beforeinput", (event) => {
    const field = event.target;
    if (!(field instanceof HTMLTextAreaElement || field instanceof HTMLInputElement)) return;
    refusal.remove();
    // A search is not work, and a word that is being composed cannot be refused.
    if (field.maxLength < 0 || field.type === "search" || !event.cancelable) return;
    const added = (event.data ?? event.dataTransfer?.getData("text/plain") ?? "").replaceAll("\r\n", "\n").length;
    const length = field.value.length - ((field.selectionEnd ?? 0) - (field.selectionStart ?? 0)) + added;
    if (added === 0 || length <= field.maxLength) return;
    event.preventDefault();
    const [most, asked] = [field.maxLength, length].map((count) => count.toLocaleString("en"));
    refusal.textContent = `Nothing was added. This box holds ${most} characters, and your text would make it ${asked}. Shorten the text, and try again.`;
    (field.closest("label") ?? field).after(refusal);
    refusal.scrollIntoView({ block: "nearest" });
  });
}

/** WebKit resets each field with `autocomplete="off"` when Back revives its page. So what it holds becomes its default. */
export function keepFieldsOnBack(): void {
  const keep = ({ persisted }: PageTransitionEvent) => {
    if (!persisted) return;
    for (const field of findAll<HTMLInputElement | HTMLTextAreaElement>(document, "input, textarea")) {
      if (!field.closest("[autocomplete=off]")) continue;
      field.defaultValue = field.value;
      if (field instanceof HTMLInputElement) field.defaultChecked = field.checked;
    }
  };
  // The reset comes after pageshow, by when the store may have brought newer work.
  addEventListener("pagehide", keep);
  addEventListener("pageshow", keep);
}
