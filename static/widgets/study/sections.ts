import { element, findAll, svg } from "../../lib/dom.ts";
import { spoken } from "../../lib/spoken.ts";
import * as store from "../../lib/store.ts";
import { followWork } from "../../study/progress.ts";
import { BOOKMARK, LAST, PLACE, type Place } from "../../study/records.ts";

const headings = () => findAll(document, ".lesson-header > h1, .prose > :is(h2, h3, h4, h5, h6)[id]");

export function offerBookmarks(page: string): void {
  for (const heading of headings()) {
    const id = `${page}#${heading.id}`;
    const isSet = () => store.get(BOOKMARK, id) !== undefined;
    const toggle = element(
      "button",
      {
        type: "button",
        title: "Bookmark",
        "aria-label": `Bookmark: ${spoken(heading)}`,
        onclick: () => (isSet() ? store.remove(BOOKMARK, id) : store.set(BOOKMARK, id, spoken(heading))),
      },
      svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: "M6 3h12v18l-6-5-6 5z" })),
    );
    // Beside the heading, since inside it would join the heading's name.
    heading.after(element("div", { class: "bookmark no-print" }, toggle));
    followWork(() => {
      toggle.ariaPressed = String(isSet());
    });
  }
}

/** Remembers the lesson, and then the section at which scrolling comes to rest. */
export function keepPlace(page: string): void {
  const stored = () => store.get<Place | null>(PLACE, LAST);
  const keep = () => {
    const reached = headings().findLast((heading) => heading.getBoundingClientRect().top < innerHeight / 3);
    const section = reached?.matches("h1") ? undefined : reached;
    const place: Place = { page, anchor: section?.id ?? "", heading: section ? spoken(section) : "" };
    if (JSON.stringify(place) !== JSON.stringify(stored())) store.set(PLACE, LAST, place);
  };
  if (stored()?.page !== page) {
    // A lesson opened at its top needs no measuring, which would lay it out before its demos are drawn.
    if (location.hash) keep();
    else store.set(PLACE, LAST, { page, anchor: "", heading: "" } satisfies Place);
  }
  let timer = 0;
  addEventListener("scroll", () => {
    clearTimeout(timer);
    timer = setTimeout(keep, 200);
  });
}
