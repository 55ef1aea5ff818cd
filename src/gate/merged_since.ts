// Whether a review still holds after a rebase or a merge of the base branch. It does if nothing that came in touches
// the code that it read, which the rules of coverage see, or uses the code that the branch changes, which this sees.
import { posix } from "node:path";
import { memoize } from "../base/collections.ts";
import { isProgramName } from "../base/file_kinds.ts";
import { linesOf } from "../base/range.ts";
import { pacer } from "../base/work.ts";
import type { GitBase, Session } from "../debate/state/session.ts";
import type { Repository } from "../git/repository.ts";
import { droppedNames, namesAt } from "../plan/definitions.ts";
import { addedBy, hunksBetween, removedBy } from "../plan/hunks.ts";
import { openIndex, type Project } from "../review/open_project.ts";
import { commitOf } from "../review/scope/find_base.ts";
import { sourceAt, tryRepository } from "../review/scope/repository.ts";
import { isSource } from "../workspace/read_content.ts";
import type { DueFiles } from "./due_files.ts";
import { editedElsewhere, hasOtherBase } from "./rules/coverage.ts";

const WORD = /[\p{L}\p{N}_$]+/gu;

/** The ids of the sessions with an older merge base, since which the base branch has added no use of this change. */
export async function unaffectedByMerge(
  project: Project,
  base: GitBase,
  files: DueFiles,
  sessions: readonly Session[],
): Promise<Set<string>> {
  const mayStillHold = (session: Session) =>
    hasOtherBase(session, { mergeBase: base.commit }) &&
    files.due.some(({ path }) => session.plan.files.get(path)?.hash === files.hashOf(path)) &&
    editedElsewhere(session, files).length === 0;
  const candidates = sessions.filter((session) => session.ended && mayStillHold(session));
  const unaffected = new Set<string>();
  if (candidates.length === 0) return unaffected;
  const namesChanged = memoize((git: Repository) => changedNames(project, git, base, files));
  await tryRepository(project, async (git) => {
    const isHarmless = memoize(async (older: string) =>
      await tryRepository(project, (git) => git.mergeBase(older, project.work, base.commit)) === older &&
      !await addsUseOf(await namesChanged(git), project, git, { from: older, to: base.commit })
    );
    for (const session of candidates.reverse()) {
      if (await isHarmless(commitOf(session.base)!)) unaffected.add(session.id);
    }
  });
  return unaffected;
}

/**
 * The names by which other code reaches what the branch changes, removes or moves. They are more than a review's edits
 * give, such as a type that gains a field: a review can rank its doubts, and the gate must act on each.
 */
async function changedNames(project: Project, git: Repository, base: GitBase, { due }: DueFiles): Promise<Set<string>> {
  const { services, workspace, work } = project;
  const index = openIndex(services, workspace);
  const names: string[] = [];
  for (const { path, from } of due) {
    const before = sourceAt(workspace, git, base.commit, from ?? path);
    // Nothing on the base branch can use a file that only this branch has.
    if (!before) continue;
    const read = workspace.read(path);
    const after = isSource(read) ? read : undefined;
    const oldOutline = await index.outlineOfText(from ?? path, before.text, work);
    const hunks = hunksBetween(before.lines, after?.lines ?? []);
    const outline = after ? await index.outlineOfText(path, after.text, work) : [];
    for (const hunk of hunks) names.push(...namesAt(oldOutline, removedBy(hunk)), ...namesAt(outline, addedBy(hunk)));
    if (isProgramName(path)) names.push(...droppedNames(before.lines, after?.lines ?? [], hunks, oldOutline));
    if (from || !after) names.push(...posix.parse(from ?? path).name.match(WORD) ?? []);
  }
  return new Set(names);
}

/** By name alone, and so in doubt it says yes: that costs one resumed review, which knows the true uses. */
async function addsUseOf(
  names: ReadonlySet<string>,
  { workspace, work }: Project,
  git: Repository,
  { from, to }: { from: string; to: string },
): Promise<boolean> {
  if (names.size === 0) return false;
  const mentions = (text: string) => text.match(WORD)?.some((word) => names.has(word));
  const pace = pacer(work);
  for (const change of await git.detailedChangesSince(from, { commit: to }, work)) {
    await pace();
    const after = isProgramName(change.path) ? sourceAt(workspace, git, to, change.path) : undefined;
    if (!after || !mentions(after.text)) continue;
    const before = sourceAt(workspace, git, from, change.from ?? change.path);
    const added = hunksBetween(before?.lines ?? [], after.lines).flatMap((hunk) => linesOf(after.lines, addedBy(hunk)));
    if (added.some(mentions)) return true;
  }
  return false;
}
