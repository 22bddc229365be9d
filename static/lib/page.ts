const { course = "", root = "" } = document.documentElement.dataset;

export const courseId = course;

/** The URL of an address in the site, such as "card.html". */
export function siteUrl(address: string): string {
  return new URL(`./${root}${address}`, location.href).href;
}

/** The URL of a page, by its id, or of an anchor in it. */
export function pageUrl(id: string, anchor = ""): string {
  return siteUrl(`${id}.html`) + (anchor && `#${encodeURIComponent(anchor)}`);
}
