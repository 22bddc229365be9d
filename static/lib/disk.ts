import { showNotice } from "./notice.ts";

/** Firefox gives each file on a disk its own storage, and a page has no way to ask whether that is so. */
export const seesOnlyOwnWork = location.protocol === "file:" && navigator.userAgent.includes("Firefox/");

/** For a page that gathers work from other pages. */
export function warnOfUnseenWork(): void {
  if (!seesOnlyOwnWork) return;
  showNotice(
    "disk",
    "This page cannot see your work on other pages, because Firefox keeps files from a disk apart. " +
      "To hand in your work, do it on the course's website, or open these files in Chrome or Edge.",
  );
}
