// Short stand-ins for text that is only ever compared. They keep entries small, and source out of them.
import { digestOf } from "../base/hash.ts";
import type { Rules } from "../debate/state/session.ts";

/** Any two changes share lines that are shorter, such as `return null;`. */
const TELLING_LINE_CHARS = 16;

/** Of the lines that a change added and removed, the longest first. */
export function editDigests(added: readonly string[], removed: readonly string[]): number[] {
  const edits = [...added.map((line) => `+${line}`), ...removed.map((line) => `-${line}`)];
  const telling = edits.map((edit) => edit.replace(/\s+/g, "")).filter((edit) => edit.length > TELLING_LINE_CHARS);
  // Short edits, such as that of a constant, are telling together.
  const together = edits.join("").replace(/\s+/g, "");
  if (telling.length === 0 && /\w/.test(together)) return [digestOf(together)];
  return [...new Set(telling)].sort((a, b) => b.length - a.length).map(digestOf);
}

/** `texts` holds each REVIEW.md by its folder, which is "" or ends in "/". Every line with a word is a rule. */
export function rulesOf(texts: Iterable<[string, string | undefined]>): Rules {
  const rules: [string, number[]][] = [];
  for (const [folder, text] of texts) {
    const lines = text?.split("\n").filter((line) => /[\p{L}\p{N}]/u.test(line)) ?? [];
    if (lines.length > 0) rules.push([folder, lines.map((line) => digestOf(line.replace(/\s+/g, "")))]);
  }
  return Object.fromEntries(rules);
}
