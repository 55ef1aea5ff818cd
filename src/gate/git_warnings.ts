// A review reads the disk, and git pushes commits. These warnings say where the two differ in what nobody reviewed.
import { Refusal } from "../base/refusal.ts";
import type { Session } from "../debate/state/session.ts";
import type { GateReason, Policy } from "../debate/views/gate_view.ts";
import type { Snapshot } from "../git/repository.ts";
import { isBelowRepositoryTop } from "../review/inspect/changed_files.ts";
import type { Project } from "../review/open_project.ts";
import { type GitBase, gitBaseFor } from "../review/scope/find_base.ts";
import { withContent } from "../review/scope/repository.ts";
import { type DueFiles, dueFiles, type DueRequest, hashesIn } from "./due_files.ts";
import type { Case } from "./judge.ts";
import { covers, type DueFile, type FilesNow, listing, weaknessesOf } from "./rules/coverage.ts";

interface Judged {
  gitBase?: GitBase;
  exclude: readonly string[];
  files: FilesNow;
  policy: Policy;
}

export async function gitWarnings(theCase: Case, judged: Judged): Promise<GateReason[]> {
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
    return [...warnings, ...await unreviewedInGit(theCase, judged, head.commit)];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return [...warnings, { code: error.code, message: `HEAD and the index were not looked at. ${error.message}` }];
  }
}

async function unreviewedInGit(theCase: Case, judged: Judged, headCommit: string): Promise<GateReason[]> {
  const { disk, history, named } = theCase;
  const { files, policy, exclude } = judged;
  const base = judged.gitBase ?? await usualBase(disk, headCommit);
  const request: DueRequest = { target: theCase.base ? "." : named!.target, base, exclude };
  const reviews = history.sessions.filter((session) => weaknessesOf(session, policy).length === 0);
  const notesOnDisk = new Map(files.due.map(({ path, note }) => [path, note]));

  // What is the same on the disk has been judged there.
  const isAsOnDisk = ({ path, note }: DueFile, held: DueFiles) =>
    held.hashOf(path) === files.hashOf(path) && (!judged.gitBase || note === notesOnDisk.get(path));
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
