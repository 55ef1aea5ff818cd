// Short stand-ins for text that is only ever compared. They keep entries small, and source out of them.
import { digestOf } from "../base/hash.ts";
import { linesOf } from "../base/range.ts";
import { startsAsComment } from "../base/text.ts";
import { wordsIn } from "../base/words.ts";
import { addedBy, type Hunk, removedBy } from "../plan/hunks.ts";
import type { Rules } from "../debate/state/session.ts";

/** A file, its version at the base, and the hunks between them. */
export interface Sides {
  hunks: readonly Hunk[];
  lines: readonly string[];
  baseLines: readonly string[];
}

export interface Diff {
  hunks: readonly Hunk[];
  added: readonly string[];
  removed: readonly string[];
  /** Digests of the lines that tell this change from others, the longest first. */
  edits: readonly number[];
  /** Those that are no comments. */
  codeEdits: readonly number[];
  /** For each added line, its `wordDigests`. */
  addedWords(): number[][];
}

/** Any two changes share lines that are shorter, such as `return null;`. */
const TELLING_LINE_CHARS = 16;

export function diffOf({ hunks, lines, baseLines }: Sides): Diff {
  const added = hunks.flatMap((hunk) => linesOf(lines, addedBy(hunk)));
  const removed = hunks.flatMap((hunk) => linesOf(baseLines, removedBy(hunk)));
  const edits = [...signed("+", added), ...signed("-", removed)];
  // A line that is only moved, copied or indented was written by another change.
  const kept = new Set(hunks.length > 0 ? [...signed("+", baseLines), ...signed("-", lines)] : []);
  const telling = new Set(edits.filter((edit) => edit.length > TELLING_LINE_CHARS && !kept.has(edit)));
  const comments = new Set([
    ...signed("+", added.filter(startsAsComment)),
    ...signed("-", removed.filter(startsAsComment)),
  ]);
  // Short edits, such as that of a constant, are telling together.
  const together = edits.join("");
  if (telling.size === 0 && /\w/.test(together)) telling.add(together);
  if (edits.every((edit) => comments.has(edit))) comments.add(together);
  const longestFirst = [...telling].sort((a, b) => b.length - a.length);
  let words: number[][] | undefined;
  return {
    hunks,
    added,
    removed,
    edits: longestFirst.map(digestOf),
    codeEdits: longestFirst.filter((edit) => !comments.has(edit)).map(digestOf),
    addedWords: () => words ??= added.map(wordDigests),
  };
}

/** The lines that each hunk adds and removes. */
export function editsByHunk({ hunks, added, removed }: Diff): { hunk: Hunk; added: string[]; removed: string[] }[] {
  let [newAt, oldAt] = [0, 0];
  return hunks.map((hunk) => {
    [newAt, oldAt] = [newAt + hunk.newCount, oldAt + hunk.oldCount];
    return {
      hunk,
      added: added.slice(newAt - hunk.newCount, newAt),
      removed: removed.slice(oldAt - hunk.oldCount, oldAt),
    };
  });
}

/** As they would be among the `edits` of a diff that adds or removes them. */
export function lineDigests(sign: "+" | "-", lines: readonly string[]): number[] {
  return signed(sign, lines).map(digestOf);
}

function signed(sign: string, lines: readonly string[]): string[] {
  return lines.map((line) => sign + line.replace(/\s+/g, ""));
}

/** Of its distinct words. */
export function wordDigests(line: string): number[] {
  return [...new Set(wordsIn(line))].map(digestOf);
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
