// A review reads the disk, and git pushes commits. This says where git holds what would not pass.
import { ignoreRefusal, Refusal } from "../base/refusal.ts";
import type { GitBase } from "../debate/state/session.ts";
import type { GateReason } from "../debate/views/gate_view.ts";
import type { Snapshot } from "../git/repository.ts";
import { hashesIn } from "../review/ledger/judged.ts";
import type { Project } from "../review/open_project.ts";
import { gitBaseFor } from "../review/scope/find_base.ts";
import { withContent, withRepository } from "../review/scope/repository.ts";
import { type GateCase, type GateResult, judge } from "./judge.ts";
import { listing } from "./rules/coverage.ts";

/** The paths in which some content would not pass, for a reason that the disk does not share. */
interface Doubts {
  flawed: string[];
  unreviewed: string[];
}

/** `onDisk` is the ruling on the disk, and `head` the commit that is checked out. */
export async function doubtsInGit(
  asked: GateCase,
  onDisk: GateResult,
  head: string,
): Promise<{ reasons: GateReason[]; warnings: GateReason[] }> {
  try {
    const inHead = await doubtsIn({ commit: head }, asked, onDisk, head);
    const inIndex = await doubtsIn({ staged: true }, asked, onDisk, head);
    const onlyStaged = (kind: keyof Doubts) => inIndex[kind].filter((path) => !inHead[kind].includes(path));
    const reasons = listing(
      "UNCOMMITTED_FIX",
      "HEAD has a finding that blocks, and only the disk has its fix",
      inHead.flawed,
    );
    const warnings = [
      ...listing(
        "HEAD_NOT_REVIEWED",
        "HEAD holds a change that was not reviewed (--commit HEAD judges it)",
        inHead.unreviewed,
      ),
      ...listing(
        "INDEX_NOT_REVIEWED",
        "The index holds a staged change that was not reviewed (--staged judges it)",
        onlyStaged("unreviewed"),
      ),
      ...listing(
        "INDEX_FLAWED",
        "The index holds a finding that blocks, in a file that differs on disk (--staged judges it)",
        onlyStaged("flawed"),
      ),
    ];
    return { reasons, warnings };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return {
      reasons: [],
      warnings: [{ code: error.code, message: `HEAD and the index were not looked at. ${error.message}` }],
    };
  }
}

async function doubtsIn(snapshot: Snapshot, asked: GateCase, onDisk: GateResult, head: string): Promise<Doubts> {
  const { workspace, work } = asked.project;
  // HEAD is worth a look only if the disk differs from it, and the index only if it differs from HEAD.
  const other = "staged" in snapshot ? snapshot : undefined;
  const changes = await withRepository(workspace, (git) => git.detailedChangesSince(head, other, work));
  if (changes.length === 0) return { flawed: [], unreviewed: [] };
  const hashOnDisk = hashesIn(workspace);
  const counted = onDisk.standings.filter(({ excuse }) => !excuse || excuse === "code-changed");
  const claims = new Set(counted.map(({ finding }) => finding.claim));
  return await withContent(asked.project, snapshot, async (project) => {
    const ruling = await judge({ ...asked, project, listed: 0 });
    const flawed = ruling.standings.filter(({ excuse, finding }) => !excuse && !claims.has(finding.claim));
    const { ledger, flags, base, isOwnTarget } = asked;
    const pushed = isOwnTarget
      ? await judge({ project, ledger, flags, base: base ?? await usualBase(project, head) })
      : ruling;
    return {
      flawed: [...new Set(flawed.map(({ place }) => place.path))],
      unreviewed: pushed.uncovered.filter(({ path, hash }) => hash !== hashOnDisk(path)).map(({ path }) => path),
    };
  });
}

/** A review of whole files names no base. What the branch adds to the default one is then what a push would bring. */
async function usualBase(project: Project, head: string): Promise<GitBase> {
  return await gitBaseFor(project, "auto").catch(ignoreRefusal) ?? { kind: "git", ref: "HEAD", commit: head };
}
