import type { Work } from "../../base/work.ts";
import type { CodeIndex } from "../../code/code_index.ts";
import { isConstructor } from "../../code/syntax/declaration.ts";
import { hunksBetween } from "../../plan/hunks.ts";
import { textOfVersion, type Version } from "../review.ts";
import { textChangeOf } from "./changed_file.ts";

/** The words by which other code would reach what one file's change adds, edits or takes away. */
export async function wordsAtStake(
  index: CodeIndex,
  path: string,
  { before, after }: { before: Version; after?: Version },
  work: Work,
): Promise<string[]> {
  const change = textChangeOf(before, hunksBetween(before.lines, after?.lines ?? []));
  const { edits, added, unexported, removesImport } = await index.editsOf(path, textOfVersion(after), change, work);
  // Constructors are called by the name of their class.
  const edited = edits.map(({ before }) => isConstructor(before) ? before.owner! : before.name);
  const declared = added.filter(({ role }) => role === "declaration").map(({ name }) => name);
  const passedOn = removesImport
    ? await index.names({ asked: [path] }, work, (names) => names.noLongerPassedOn(path, change.before))
    : [];
  return [...edited, ...declared, ...unexported, ...passedOn];
}
