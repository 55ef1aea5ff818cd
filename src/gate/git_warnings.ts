// A review reads the disk, and git pushes commits. These warnings say where git holds what would not pass.
import { Refusal } from "../base/refusal.ts";
import type { GitBase, Session } from "../debate/state/session.ts";
import type { GateReason } from "../debate/views/gate_view.ts";
import type { Snapshot } from "../git/repository.ts";
import { isBelowRepositoryTop } from "../review/inspect/changed_files.ts";
import type { Project } from "../review/open_project.ts";
import { gitBaseFor } from "../review/scope/find_base.ts";
import { withContent } from "../review/scope/repository.ts";
import type { OpenCase } from "./case.ts";
import { type DueFiles, dueFiles, type DueRequest, hashesIn } from "./due_files.ts";
import { flawedPathsIn } from "./find_flaws.ts";
import { covers, type DueFile, type FilesNow, listing, weaknessesOf } from "./rules/coverage.ts";

/** A changed file that git holds in another version than the disk, and that would not pass as it is there. */
interface Doubt {
  path: string;
  /** The same for the same change of the same file. */
  version: string;
  kind: "unreviewed" | "flawed";
}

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
    return [...warnings, ...await doubtsInGit(theCase, head.commit)];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return [...warnings, { code: error.code, message: `HEAD and the index were not looked at. ${error.message}` }];
  }
}

async function doubtsInGit(theCase: OpenCase, headCommit: string): Promise<GateReason[]> {
  const { disk, history, named, gitBase, files, policy, exclude } = theCase;
  const base = gitBase ?? await usualBase(disk, headCommit);
  const request: DueRequest = { target: theCase.base ? "." : named!.target, base, exclude };
  const reviews = history.sessions.filter((session) => weaknessesOf(session, policy).length === 0);
  const notesOnDisk = new Map(files.due.map(({ path, note }) => [path, note]));

  // What is the same on the disk has been judged there.
  const isAsOnDisk = ({ path, note }: DueFile, held: DueFiles) =>
    held.hashOf(path) === files.hashOf(path) && (!gitBase || note === notesOnDisk.get(path));
  const doubtsIn = (snapshot: Snapshot) =>
    withContent(disk, snapshot, async (content) => {
      const held = await dueFiles(content, request);
      const heldNow = { ...files, ...held, mergeBase: base.commit };
      const differing = held.due.filter((due) => !isAsOnDisk(due, held));
      const reviewed = differing.filter((due) => reviews.some((one) => covers(one, due, heldNow)));
      const changedPaths = held.due.map(({ path }) => path);
      const flawed = reviewed.length > 0 ? await flawedPathsIn(theCase, content, changedPaths) : new Set();
      const doubts: Doubt[] = [];
      for (const due of differing) {
        const { path, note } = due;
        const version = JSON.stringify([path, held.hashOf(path), note]);
        if (!reviewed.includes(due)) doubts.push({ path, version, kind: "unreviewed" });
        else if (flawed.has(path)) doubts.push({ path, version, kind: "flawed" });
      }
      return doubts;
    });
  const inHead = await doubtsIn({ commit: headCommit });
  const versionsInHead = new Set(inHead.map(({ version }) => version));
  const onlyStaged = (await doubtsIn({ staged: true })).filter(({ version }) => !versionsInHead.has(version));
  return [
    ...listing(
      "HEAD_NOT_REVIEWED",
      "HEAD holds a change that was not reviewed (--commit HEAD judges it)",
      pathsOf(inHead, "unreviewed"),
    ),
    ...listing(
      "HEAD_FLAWED",
      "HEAD holds a finding that blocks, in a file that differs on disk (--commit HEAD judges it)",
      pathsOf(inHead, "flawed"),
    ),
    ...listing(
      "INDEX_NOT_REVIEWED",
      "The index holds a staged change that was not reviewed (--staged judges it)",
      pathsOf(onlyStaged, "unreviewed"),
    ),
    ...listing(
      "INDEX_FLAWED",
      "The index holds a finding that blocks, in a file that differs on disk (--staged judges it)",
      pathsOf(onlyStaged, "flawed"),
    ),
  ];
}

function pathsOf(doubts: readonly Doubt[], wanted: Doubt["kind"]): string[] {
  return doubts.filter(({ kind }) => kind === wanted).map(({ path }) => path);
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
