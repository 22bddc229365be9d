/**
 * Says whether the student's `work` may be replaced, and asks `question` unless nothing would be lost.
 * `keptElsewhere` is what the student can get back: the replacement itself, a starter, a saved copy.
 */
export function mayReplace(work: unknown, keptElsewhere: unknown[], question: string): boolean {
  const isBlank = work === undefined || (typeof work === "string" && work.trim() === "");
  return isBlank || keptElsewhere.some((kept) => JSON.stringify(kept) === JSON.stringify(work)) || confirm(question);
}
