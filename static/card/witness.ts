import { button, element } from "../lib/dom.ts";
import { drawWitness, type Witness } from "../player/witness.ts";

export function openWitness(witness: Witness): void {
  const close = button("Close", () => dialog.close(), { class: "button push" });
  const dialog: HTMLDialogElement = element(
    "dialog",
    { class: "panel card-witness", "aria-label": "Witness", onclose: () => dialog.remove() },
    element("div", { class: "panel-bar" }, element("h2", {}, "Witness"), close),
    drawWitness(witness),
  );
  document.body.appendChild(dialog).showModal();
}
