/** Sets a User Timing mark the first time that a page gets so far. `make bench` reads them. */
export function markOnce(name: string): void {
  if (performance.getEntriesByName(name).length === 0) performance.mark(name);
}
