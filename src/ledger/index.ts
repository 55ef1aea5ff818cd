// Entries by path and content, so that a change looks only at the reviews that can bear on its own files.
import { posix } from "node:path";
import { digestOf } from "../base/hash.ts";
import { isOpen } from "../debate/state/issue.ts";
import { type Change, codeEditsOf, codeOf, subjectsOf } from "./change.ts";
import { type Decision, type FindingEntry, marksOf, type Reading, type ReviewEntry } from "./entries.ts";

/** What is known of a review without reading its entry. A key may match by chance, which costs only that reading. */
export interface IndexRow {
  id: string;
  startedAt: string;
  at: string;
  keys: number[];
  /** `audit` is a review of whole files. */
  kind: "change" | "audit" | "triage";
  /** It had nothing to read, as against a base that is the content itself. */
  isEmpty: boolean;
  hasFindings: boolean;
  /** It holds a finding that it did not close. */
  hasOpen: boolean;
}

const WORD = /\w{3,}/g;
/** A rebase that changes both versions of a file, and these lines too, has made another change of it. */
const EDITS_A_FILE = 3;

export function rowOf(entry: ReviewEntry): IndexRow {
  const { id, startedAt, at, findings } = entry;
  const keys: number[] = [];
  for (const [path, { hash, extent, change, imprint }] of Object.entries(entry.files)) {
    if (!extent) continue;
    keys.push(versionKey(path, hash));
    if (!change) continue;
    keys.push(keyOf("base", path, change.baseHash));
    for (const edit of change.edits.slice(0, EDITS_A_FILE)) keys.push(keyOf("edit", path, edit));
    // A question, or a flaw in older code, goes with the change's lines to any other file.
    if (!entry.questions && findings.length === 0) continue;
    const telling = change.codeEdits?.length ? change.codeEdits : change.edits;
    for (const edit of telling.slice(0, EDITS_A_FILE)) keys.push(keyOf("asked", edit));
    for (const { name } of imprint?.defined ?? []) keys.push(keyOf("defined", name));
  }
  for (const finding of findings) keys.push(...keysOfFinding(finding));
  // Of a short change to one file, a rebase and a rewording may leave no version and no line.
  const [only, ...others] = findings.length > 0 ? codeOf(entry) : [];
  if (only?.[1].change?.words && others.length === 0) keys.push(pathKey(only[0]));
  if (entry.questions && entry.base) keys.push(askedKey(entry.commit));
  if (entry.commit && !entry.isTriage) keys.push(commitKey(entry.commit));
  return {
    id,
    startedAt,
    at,
    keys: [...new Set(keys)],
    kind: entry.isTriage ? "triage" : entry.base ? "change" : "audit",
    isEmpty: subjectsOf(entry).length + entry.unread.length === 0,
    hasFindings: findings.length > 0,
    hasOpen: findings.some((finding) => finding.isHeld && isOpen(finding)),
  };
}

export function keysOfFinding(finding: FindingEntry): number[] {
  const keys = [findingKey(finding.fingerprint), claimKey(finding.claim)];
  for (const { citation } of marksOf(finding)) keys.push(pathKey(citation.path));
  // Code that only a branch had may turn up under any other path.
  for (const word of cluesOf(finding)) keys.push(keyOf("word", word));
  return keys;
}

/** A waiver holds only for a change that has all its files, so one of them finds it. */
export function keysOfDecision(decision: Decision): number[] {
  if ("path" in decision) return [pathKey(decision.path)];
  if ("waiver" in decision) {
    return [findingKey(decision.waiver), ...Object.keys(decision.files).slice(0, 1).map(pathKey)];
  }
  const { path } = decision.code.citation;
  return [findingKey(decision.finding.fingerprint), pathKey(path), folderKey(posix.dirname(path))];
}

/** Words, one of which is on a changed line wherever the finding's code, definition or grounds come or go. */
function cluesOf(finding: FindingEntry): string[] {
  const words = [...marksOf(finding).map(({ words }) => words?.[0]), finding.scope.at(-1)?.match(WORD)?.[0]];
  return words.filter((word) => word !== undefined);
}

/** Those of the reviews that read one of these files as it is, or an earlier stage of the same change. */
export function readingKeys({ base, files, commits = [] }: Change): number[] {
  const keys = commits.map(askedKey);
  for (const due of files) {
    keys.push(versionKey(due.path, due.hash));
    if (!base) continue;
    for (const edit of due.diff().edits) keys.push(keyOf("asked", edit));
    for (const path of due.from ? [due.path, due.from] : [due.path]) {
      keys.push(keyOf("base", path, due.baseHash));
      for (const edit of due.diff().edits) keys.push(keyOf("edit", path, edit));
    }
  }
  return keys;
}

/** Those of the findings whose code or grounds are in these files, or may have moved there, or whose cause may have. */
export function findingKeys({ files, formerEdits = [] }: Change): number[] {
  const words = new Set<string>();
  for (const due of files) {
    const { added, removed } = due.diff();
    for (const word of [...added, ...removed].join("\n").match(WORD) ?? []) words.add(word);
  }
  const paths = files.flatMap(({ path, from }) => from ? [path, from] : [path]);
  const moved = formerEdits.flatMap(({ edits }) => edits.map((edit) => keyOf("asked", edit)));
  return [...paths.map(pathKey), ...moved, ...Array.from(words, (word) => keyOf("word", word))];
}

/** Those of the findings whose cause has been moved and rewritten since these `pushes`, or has kept one of these `names`. */
export function reworkKeys(pushes: readonly Reading[], names: Iterable<number>): number[] {
  const edits = pushes.flatMap(codeOf).flatMap(([, file]) => codeEditsOf(file));
  return [...edits.map((edit) => keyOf("asked", edit)), ...Array.from(names, (name) => keyOf("defined", name))];
}

export function commitKey(commit: string): number {
  return keyOf("commit", commit);
}

export function askedKey(commit: string | undefined): number {
  return keyOf("asked", commit);
}

export function versionKey(path: string, hash: string | undefined): number {
  return keyOf("version", path, hash);
}

export function pathKey(path: string): number {
  return keyOf("path", path);
}

export function folderKey(folder: string): number {
  return keyOf("folder", folder);
}

export function findingKey(fingerprint: string): number {
  return keyOf("finding", fingerprint);
}

export function claimKey(claim: string): number {
  return keyOf("claim", claim);
}

/** Small enough for the engine to hold as an integer. Shared rows hold these, so no key may change its meaning. */
function keyOf(...parts: (string | number | undefined)[]): number {
  return digestOf(parts.join("\n")) >>> 2;
}

export function rowsWith<Row extends Pick<IndexRow, "keys">>(rows: readonly Row[], keys: Iterable<number>): Row[] {
  const wanted = new Set(keys);
  return wanted.size === 0 ? [] : rows.filter((row) => row.keys.some((key) => wanted.has(key)));
}
