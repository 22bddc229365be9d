// A browser may give a framed page storage of its own, and drop it sooner. So a
// framed page offers a tab of its own, and hands that tab the student's work.

import { button, element } from "../lib/dom.ts";
import { showNotice } from "../lib/notice.ts";
import { courseId } from "../lib/page.ts";
import * as store from "../lib/store.ts";

const READY = "readback:ready";
const WORK = "readback:work";

// A page opened from disk has no origin to name.
const ownOrigin = self.origin === "null" || location.protocol === "file:" ? "*" : self.origin;
const isOurs = (event: MessageEvent) =>
  (ownOrigin === "*" || event.origin === ownOrigin) && event.data?.course === courseId;

export function offerOwnTab(): void {
  if (window.top === window) return;
  const open = () => {
    const tab = window.open(location.href);
    if (!tab) showNotice("tab", "The page around this one does not let it open a tab. Allow pop-ups, and try again.");
    addEventListener("message", (event) => {
      if (event.source !== tab || !isOurs(event) || event.data.type !== READY) return;
      tab?.postMessage({ type: WORK, course: courseId, records: store.list() }, ownOrigin);
    });
  };
  document.body.prepend(
    element(
      "aside",
      { class: "framed", "aria-label": "Framed page" },
      element("span", { class: "hint" }, "Work done in a frame may be kept apart."),
      button("Continue in its own tab", open, { class: "button small" }),
    ),
  );
}

/** A sandbox without allow-forms swallows the submit event, though no form here is sent anywhere. */
export function submitInSandbox(): void {
  if (window.top === window) return;
  // Enter in a field clicks its form's button too.
  addEventListener("click", (event) => {
    const submitter = (event.target as Element).closest("button");
    const form = submitter?.form;
    if (!form || submitter.type !== "submit" || event.defaultPrevented) return;
    event.preventDefault();
    if (form.noValidate || form.reportValidity()) {
      form.dispatchEvent(new SubmitEvent("submit", { submitter, bubbles: true, cancelable: true }));
    }
  });
}

export function receiveWork(): void {
  const opener: Window | null = window.opener;
  if (!opener || !openedByFrame(opener)) return;
  addEventListener("message", (event) => {
    if (event.source !== opener || !isOurs(event) || event.data.type !== WORK) return;
    window.opener = null; // so that the reload does not ask again
    try {
      // Widgets have already drawn what was stored before.
      if (store.merge(event.data.records).taken > 0 && store.isSaved()) location.reload();
    } catch (error) {
      showNotice("tab", `Your work in the frame could not be brought here. ${(error as Error).message}`);
    }
  });
  opener.postMessage({ type: READY, course: courseId }, ownOrigin);
}

/** Rules out another site that links here, to which posting would log an error. */
function openedByFrame(opener: Window): boolean {
  return opener.top !== opener && (ownOrigin === "*" || document.referrer.startsWith(`${ownOrigin}/`));
}
