// What people have decided in a repository, and which of that holds for some content.
import { attempt } from "../../base/attempt.ts";
import { remember } from "../../base/collections.ts";
import type { Citation } from "../../debate/state/citation.ts";
import type { DecisionNote } from "../../debate/state/decision.ts";
import type { GateDecision } from "../../debate/views/gate_view.ts";
import { type Claim, inForce, isAbout, nameOf } from "../../ledger/decisions.ts";
import type { Decision, FindingDecision } from "../../ledger/entries.ts";
import type { Origin } from "../../ledger/repository.ts";
import type { Project } from "../open_project.ts";
import type { SharedRecord } from "../record/shared_record.ts";
import { entriesHere, repositoryIdOf } from "./repository_id.ts";
import type { Version } from "../session_code.ts";
import { lastRows } from "./catalog.ts";
import { type CodeFinder, upgraded } from "../follow/code_finder.ts";

/** Each clone files its decisions under its own path. Outside git, a folder stands for itself. It must not change. */
function keyOf(root: string): string {
  const id = repositoryIdOf(root);
  return JSON.stringify(id ? [id.commonDir, id.folder] : [root]);
}

/** Those about the project's folder, oldest first. Of those that were shared, `keys` and `most` choose. */
export async function readDecisions(
  project: Project,
  record: SharedRecord | undefined,
  keys?: readonly number[],
  most?: number,
): Promise<Decision[]> {
  const here = repositoryIdOf(project.workspace.root)?.folder ?? "";
  const local = (await localDecisions(project)).filter(({ folder }) => folder === here).map(({ decision }) => decision);
  const decisions = new Map<string, Decision>();
  for (const decision of [...record?.decisionsIn(here, keys && new Set(keys), most) ?? [], ...local]) {
    decisions.set(`${decision.at} ${decision.kind} ${decision.by} ${nameOf(decision)}`, decision);
  }
  return [...decisions.values()].sort((a, b) => a.at < b.at ? -1 : Number(a.at > b.at));
}

/** Those of every clone of the repository that this data directory knows, in any of its folders. */
export async function localDecisions(project: Project): Promise<{ decision: Decision; folder: string }[]> {
  const logs = project.services.store.decisions;
  const own = keyOf(project.workspace.root);
  const made = new Map<Origin, Decision>();
  for (const key of new Set([own, ...logs.keys()])) {
    const [place, folder] = JSON.parse(key) as [string, string?];
    const where = folder === undefined ? { workspace: place, folder: "" } : { workspace: "", clone: place, folder };
    // Damage to another clone's log is for that clone to report. Without its decisions, their findings count.
    for (const decision of (key === own ? logs.read(key) : attempt(() => logs.read(key)) ?? []) as Decision[]) {
      made.set({ ...where, anchor: decision.anchor, commits: [] }, decision);
    }
  }
  if (made.size === 0) return [];
  // Those of 2.1.0 name no commit, and the reviews of the same clone do.
  const reviews = lastRows(project.services).map(({ origin }) => origin);
  const { folder, ours } = await entriesHere(project, [...made.keys(), ...reviews]);
  return [...made].filter(([origin]) => ours.has(origin)).map(([origin, decision]) => ({
    decision: "code" in decision ? { ...decision, code: upgraded(decision.code) } : decision,
    folder: origin.clone ? origin.folder : folder,
  }));
}

export function appendDecision({ services, workspace }: Project, decision: Decision): Promise<void> {
  return services.store.decisions.append(keyOf(workspace.root), decision);
}

export function noteOf({ kind, reason, by, signedBy, at, until }: DecisionNote): DecisionNote {
  return { kind, reason, by, signedBy, at, until };
}

export function gateDecision(decision: Decision): GateDecision {
  if ("path" in decision) return { ...noteOf(decision), path: decision.path };
  if ("waiver" in decision) return { ...noteOf(decision), waiver: decision.waiver, paths: Object.keys(decision.files) };
  const { fingerprint, severity, summary } = decision.finding;
  return { ...noteOf(decision), fingerprint, severity, summary };
}

/** The acceptance or dismissal that holds for a finding whose code is at `place`, in the content or else in `file`. */
type DecisionOn = (finding: Claim, place: Citation, file?: Version) => Promise<FindingDecision | undefined>;

/** Holds decisions against the content that `finder` searches. */
export function decisionFinder(decisions: readonly Decision[], finder: CodeFinder): DecisionOn {
  const now = new Date().toISOString();
  const places = new Map<string, Promise<Citation | undefined>>();

  /** Looks in the code's own file, and then in `path`, where it may have moved to. */
  async function find({ code }: FindingDecision, path: string, file?: Version): Promise<Citation | undefined> {
    const { citation } = code;
    const read = (wanted: string) => (wanted === path && file) || finder.content.read(wanted);
    // Neither a question, removed code nor the place of a deleted file is in any content.
    if (citation.path === "" || citation.base || (!citation.hash && !read(citation.path))) return citation;
    return await finder.find(code, undefined, { read, changedPaths: [path] });
  }

  return async (finding, place, file) => {
    const about: FindingDecision[] = [];
    for (const [index, decision] of decisions.entries()) {
      if (!("finding" in decision) || decision.finding.category !== finding.category) continue;
      const isSameFile = place.path !== "" && decision.code.citation.path === place.path;
      if (decision.finding.fingerprint !== finding.fingerprint && !isSameFile) continue;
      const key = `${index} ${place.hash} ${place.path}`;
      const decided = await remember(places, key, () => find(decision, place.path, file));
      if (isAbout({ ...decision, place: decided }, finding, place)) about.push(decision);
    }
    return inForce(about, now);
  };
}
