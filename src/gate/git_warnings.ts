// A review reads the disk, and git pushes commits. These warnings say where the two differ in what nobody reviewed.
import { Refusal } from "../base/refusal.ts";
import type { Session } from "../debate/state/session.ts";
import type { GateReason } from "../debate/views/gate_view.ts";
import type { Snapshot } from "../git/repository.ts";
import { isBelowRepositoryTop } from "../review/inspect/changed_files.ts";
import type { Project } from "../review/open_project.ts";
import { type GitBase, gitBaseFor } from "../review/scope/find_base.ts";
import { withContent } from "../review/scope/repository.ts";
import type { OpenCase } from "./case.ts";
import { type DueFiles, dueFiles, type DueRequest, hashesIn } from "./due_files.ts";
import { covers, type DueFile, type FilesNow, listing, weaknessesOf } from "./rules/coverage.ts";

export async function gitWarnings(theCase: OpenCase): Promise<GateReason[]> {
  const { project: { workspace }, base, head } = theCase;
  const warnings: GateReason[] = [];
  if (base && isBelowRepositoryTop(workspace)) {
    warnings.push({
      code: "SUBFOLDER",
      message: `Only ${workspace.root} was judged, and not the rest of its repository.`,
    });
  }
  if (workspace.snapshot || !head.commit) return warnings;
  try {
    return [...warnings, ...await unreviewedInGit(theCase, head.commit)];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return [...warnings, { code: error.code, message: `HEAD and the index were not looked at. ${error.message}` }];
  }
}

async function unreviewedInGit(theCase: OpenCase, headCommit: string): Promise<GateReason[]> {
  const { disk, history, named, gitBase, files, policy, exclude } = theCase;
  const base = gitBase ?? await usualBase(disk, headCommit);
  const request: DueRequest = { target: theCase.base ? "." : named!.target, base, exclude };
  const reviews = history.sessions.filter((session) => weaknessesOf(session, policy).length === 0);
  const notesOnDisk = new Map(files.due.map(({ path, note }) => [path, note]));

  // What is the same on the disk has been judged there.
  const isAsOnDisk = ({ path, note }: DueFile, held: DueFiles) =>
    held.hashOf(path) === files.hashOf(path) && (!gitBase || note === notesOnDisk.get(path));
  const unreviewedIn = (snapshot: Snapshot) =>
    withContent(disk, snapshot, async (content) => {
      const held = await dueFiles(content, request);
      const heldNow = { ...files, ...held, mergeBase: base.commit };
      const unreviewed = held.due.filter((due) =>
        !isAsOnDisk(due, held) && !reviews.some((one) => covers(one, due, heldNow))
      );
      return new Map(unreviewed.map(({ path, note }) => [path, JSON.stringify([held.hashOf(path), note])]));
    });
  const inHead = await unreviewedIn({ commit: headCommit });
  const inIndex = await unreviewedIn({ staged: true });
  const onlyStaged = [...inIndex].filter(([path, version]) => inHead.get(path) !== version).map(([path]) => path);
  return [
    ...listing("HEAD_NOT_REVIEWED", "HEAD holds a change that was not reviewed (--commit HEAD judges it)", [
      ...inHead.keys(),
    ]),
    ...listing(
      "INDEX_NOT_REVIEWED",
      "The index holds a staged change that was not reviewed (--staged judges it)",
      onlyStaged,
    ),
  ];
}

/** A review of whole files names no base. What the branch adds to the default one is then what a push would bring. */
async function usualBase(project: Project, headCommit: string): Promise<GitBase> {
  try {
    return await gitBaseFor(project, "auto");
  } catch (error) {
    if (error instanceof Refusal) return { kind: "git", ref: "HEAD", commit: headCommit };
    throw error;
  }
}

/** Whether the disk holds another version of a file that is due, or that these sessions reviewed. */
export function differsFrom(disk: Project, files: FilesNow, sessions: readonly Session[]): boolean {
  const hashOnDisk = hashesIn(disk);
  const paths = [...files.due.map(({ path }) => path), ...sessions.flatMap(({ plan }) => [...plan.files.keys()])];
  return paths.some((path) => hashOnDisk(path) !== files.hashOf(path));
}
