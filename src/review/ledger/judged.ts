// Content that the ledger is asked about, with its base and its past. The gate and a new review both go through this.
import { attempt } from "../../base/attempt.ts";
import { memoize } from "../../base/collections.ts";
import { digestOf } from "../../base/hash.ts";
import { wordsIn } from "../../base/words.ts";
import type { Repository } from "../../git/repository.ts";
import { type Change, type DueFile, formerEditsOf, isAboutChange } from "../../ledger/change.ts";
import { type Diff, diffOf, type Sides } from "../../ledger/digest.ts";
import type { ReviewEntry } from "../../ledger/entries.ts";
import { GONE } from "../../plan/plan.ts";
import { isSource } from "../../workspace/read_content.ts";
import type { Source } from "../../workspace/source.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Project } from "../open_project.ts";
import { sourceAt } from "../scope/repository.ts";
import { type CodeFinder, type Content, finderIn } from "../follow/code_finder.ts";
import type { Ledger } from "./open_ledger.ts";

export interface Judged {
  project: Project;
  target: string;
  change: Change;
  ledger: Ledger;
  /** The reviews that may have read some of the change, newest first. */
  readings: ReviewEntry[];
  /** Whether its findings were raised about this change. */
  isOfChange(review: ReviewEntry): boolean;
  /** The reviews of the commits that the content's history has and the base lacks. */
  earlierPushes(): Promise<ReviewEntry[]>;
  /** The words on the added lines, by their digests. */
  addedWords(): ReadonlyMap<number, string>;
  dueAt(path: string): DueFile | undefined;
  /** It searches the content. */
  finder: CodeFinder<Source>;
  /** The merge base, with each renamed file under both its names. It is empty if there is none. */
  atBase: Content;
  /** Absent outside git. */
  git?: Repository;
  /** Undefined too if the clone lacks that commit. */
  fileAt(commit: string | undefined, path: string): Source | undefined;
}

/** Runs `use` with the project's workspace as the content. A `named` review is among the readings in any case. */
export async function judging<T>(
  project: Project,
  ledger: Ledger,
  { target, base, files, named }: Pick<Change, "base" | "files"> & { target: string; named?: ReviewEntry },
  use: (judged: Judged) => Promise<T>,
): Promise<T> {
  const { workspace, workspace: { snapshot }, work } = project;
  const git = attempt(() => workspace.repository);
  const due = new Map(files.map((file) => [file.path, file]));
  const fileAt = (commit: string | undefined, path: string) =>
    git && commit ? attempt(() => sourceAt(workspace, git, commit, path)) : undefined;
  const inBase = memoize((path: string) => fileAt(base, due.get(path)?.from ?? path));
  const hashOfOther = hashesIn(workspace);
  try {
    const tip = snapshot && "commit" in snapshot ? snapshot.commit : undefined;
    const commits = git && base && files.length > 0 ? await git.commitsSince(base, work, tip) : undefined;
    const change: Change = {
      base,
      files,
      commits,
      hashOf: (path) => due.get(path)?.hash ?? hashOfOther(path),
      baseLinesOf: (path) => inBase(path)?.lines ?? [],
      linesAt: (commit, path) => fileAt(commit, path)?.lines,
    };
    const readings = [...new Set([...await ledger.readingsOf(change), ...named ? [named] : []])];
    change.formerEdits = formerEditsOf(change, readings);
    let pushes: Promise<ReviewEntry[]> | undefined;
    let words: Map<number, string> | undefined;
    return await use({
      project,
      target,
      change,
      ledger,
      readings,
      isOfChange: memoize((review: ReviewEntry) => isAboutChange(review, change)),
      earlierPushes: () => pushes ??= ledger.reviewsAt(commits ?? []),
      addedWords: () => words ??= wordsAddedTo(files),
      dueAt: (path) => due.get(path),
      finder: finderIn(project, [...due.keys()]),
      atBase: { read: inBase, changedPaths: [] },
      git,
      fileAt,
    });
  } finally {
    git?.close();
  }
}

function wordsAddedTo(files: readonly DueFile[]): Map<number, string> {
  const words = new Set(files.flatMap((due) => due.diff().added.flatMap(wordsIn)));
  return new Map(Array.from(words, (word) => [digestOf(word), word]));
}

export function hashesIn(workspace: Workspace): Change["hashOf"] {
  return memoize((path: string) => {
    const read = workspace.read(path);
    if (!read) return GONE;
    return isSource(read) ? read.hash : undefined;
  });
}

/** `sides` is called at most once, and only if the diff is needed. */
export function dueFile(file: Omit<DueFile, "diff">, sides?: () => Sides): DueFile {
  let diff: Diff | undefined;
  return { ...file, diff: () => diff ??= diffOf(sides?.() ?? { hunks: [], lines: [], baseLines: [] }) };
}
