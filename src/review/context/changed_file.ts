import { isTestPath } from "../../base/file_kinds.ts";
import type { Names } from "../../code/names/names.ts";
import { forEachFile } from "../../code/parse/analyser.ts";
import type { TextChange } from "../../code/parse/job.ts";
import type { FileEdits } from "../../code/syntax/edits.ts";
import { addedBy, type Hunk, removedBy } from "../../plan/hunks.ts";
import type { PlannedFile } from "../../plan/plan.ts";
import { type SessionCode, textOfVersion, type Version } from "../session_code.ts";

/** All that it takes to choose context. The gate, which has no review, asks too. */
export type Chooser = Pick<SessionCode, "session" | "index" | "work" | "source" | "plainLinesOf">;

/** How a file came to be what it is now. */
export interface Alteration {
  path: string;
  /** Its earlier name. */
  from?: string;
  before?: Version;
  hunks: readonly Hunk[];
}

/** A file that is still there, with what each of its edits is. */
export interface ChangedFile extends Alteration, FileEdits {}

/** What each kind of context is worked out from. */
export interface Surroundings {
  names: Names;
  changed: readonly ChangedFile[];
  skipsUnchangedTests: boolean;
  linesOf(path: string): readonly string[];
  plannedAt(path: string): PlannedFile | undefined;
}

/** Where the changed files hold more, the tests among them get no context of their own. */
const LARGE_CHANGE_CHARS = 1_500_000;

/** Those that are code, a schema or configuration, sorted. */
export async function changedFiles(review: Chooser, alterations: readonly Alteration[]): Promise<ChangedFile[]> {
  const altered = new Map(alterations.map((alteration) => [alteration.path, alteration]));
  const sources = [...altered.keys()].filter((path) => review.source(path) && review.index.kindOf(path)).sort();
  const chars = sources.reduce((sum, path) => sum + review.source(path)!.text.length, 0);
  const paths = sources.filter((path) => chars <= LARGE_CHANGE_CHARS || !isTestPath(path));
  const changed = new Map<string, ChangedFile>();
  await forEachFile(paths, review.work, async (path) => {
    const alteration = altered.get(path)!;
    const text = textOfVersion(review.source(path));
    const edits = await review.index.editsOf(path, text, textChangeOf(alteration), review.work);
    changed.set(path, { ...alteration, ...edits });
  });
  return paths.map((path) => changed.get(path)!);
}

/** Both sides are read masked, since the earlier one is only kept so. */
export function textChangeOf({ before, hunks }: Pick<Alteration, "before" | "hunks">): TextChange {
  const replacements = hunks.map((hunk) => ({ removed: removedBy(hunk), added: addedBy(hunk) }));
  return { before: textOfVersion(before), replacements };
}
