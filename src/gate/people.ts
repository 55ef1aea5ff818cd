// What stands on a branch, and the decisions that people make on it.
import { resolve } from "node:path";
import { realPathOf } from "../base/disk.ts";
import { hashOf } from "../base/hash.ts";
import { pathWithin } from "../base/paths.ts";
import { ignoreRefusal, Refusal } from "../base/refusal.ts";
import { clip, listSome, oneLine, plural } from "../base/text.ts";
import type { DecisionNote } from "../debate/state/decision.ts";
import { isOpen, SEVERITIES } from "../debate/state/issue.ts";
import type { GateDecision, GateFinding } from "../debate/views/gate_view.ts";
import { readGitConfig } from "../git/config/config.ts";
import { locateGit } from "../git/config/location.ts";
import type { Snapshot } from "../git/repository.ts";
import { inForce, nameOf } from "../ledger/decisions.ts";
import type { Decision, FindingDecision, PathDecision } from "../ledger/entries.ts";
import { findingKey, rowsWith } from "../ledger/index.ts";
import type { Recorded, Standing as Placed } from "../ledger/standing.ts";
import { gradeLeftBy } from "../ledger/to_session.ts";
import { finderIn } from "../review/follow/code_finder.ts";
import { appendDecision, gateDecision, noteOf, readDecisions } from "../review/ledger/decisions.ts";
import { fullRepositoryIdOf } from "../review/ledger/repository_id.ts";
import type { Project } from "../review/open_project.ts";
import { gitBaseFor } from "../review/scope/find_base.ts";
import { projectTermsOf } from "../review/scope/project_terms.ts";
import { withoutSecretsOf } from "../review/scope/recall_secrets.ts";
import { contentIdsOf, withContent } from "../review/scope/repository.ts";
import { dueFiles } from "./due_files.ts";
import { defaultBaseRef, latestReview, noReview, type ReviewedFolder } from "./reviewed_folder.ts";
import { comparisonOf, gateFolder, type GateResult } from "./run_gate.ts";
import { waivedFiles } from "./waivers.ts";

/** Strict, so that the paths which need a person are named too. */
const SURVEY = { strict: true, isDiskAlone: true };
/** The reasons that mean that a list of findings may be incomplete. */
const GAPS = [
  "SEALED",
  "NO_REVIEW",
  "NOT_A_REVIEW",
  "UNREADABLE",
  "NOT_ENDED",
  "EDITED",
  "NOT_REVIEWED",
  "UNREAD_SOURCE",
];

export interface Standing {
  findings: GateFinding[];
  /** Those that hold for these findings, and for the paths of this change. */
  decisions: GateDecision[];
  /** Why the list may be short of something: code that nobody reviewed, or a session that cannot be read. */
  notes: string[];
}

/** A finding that a person names. It has a place if it stands on the content, or awaits the Critic there. */
type Named = Recorded & Partial<Placed>;

export interface Decided {
  decision: GateDecision;
  /** The branch has changed the finding's code since its review, and the decision is on the code as it is now. */
  isCodeChanged: boolean;
}

/** What a person names, and where. */
export interface Naming {
  /** An id, a fingerprint or a path. */
  word: string;
  cwd: string;
  baseRef?: string;
}

/** With `all`, the findings in code that the change leaves alone are those of every review, and not of the latest. */
export async function whatStands(folder: ReviewedFolder, baseRef: string | undefined, all: boolean): Promise<Standing> {
  const result = await survey(folder, baseRef, { listed: all ? Infinity : undefined });
  if (!result) return { findings: [], decisions: [], notes: [noReview(folder).message] };
  const { findings, decisions, reasons, warnings } = result.view;
  const notes = [...reasons, ...warnings].filter(({ code }) => GAPS.includes(code)).map(({ message }) => message);
  if (result.unlisted > 0) {
    notes.push(
      `${plural(result.unlisted, "older review")} had findings. --all looks for those in unchanged files too.`,
    );
  }
  return { findings, decisions, notes };
}

export function gitUserName({ services, workspace }: Project): string | undefined {
  const location = locateGit(workspace.root);
  return location && readGitConfig(location, services.gitEnv).get("user.name");
}

export async function decide(folder: ReviewedFolder, naming: Naming, note: DecisionNote): Promise<Decided> {
  const surveyed = await survey(folder, naming.baseRef, { unseal: true });
  const earlier = await readDecisions(folder, folder.ledger.record);
  const named = await namedFindings(naming.word, folder, surveyed);
  const decision = named.length > 0
    ? await onFinding(folder, named, naming.word, note)
    : onForgotten(earlier, naming.word, note) ?? await onPath(folder, naming, note, surveyed, earlier);
  if (!decision) throw nothingNamed(folder, naming.word, surveyed);
  if (note.kind === "reopen") refuseUnlessDecided(decision, earlier, surveyed);
  const path = "code" in decision ? decision.code.citation.path : "path" in decision && decision.path;
  const reviewed = Object.keys(surveyed?.review?.files ?? {});
  const recorded = await record(folder, decision, path ? [path, ...reviewed] : reviewed, surveyed?.view.base?.commit);
  return { decision: recorded, isCodeChanged: named.some(({ state }) => state === "awaits") };
}

/** Lets a change merge unreviewed. `left` is what closes the gate all the same. */
export async function waiveChange(
  folder: ReviewedFolder,
  request: { baseRef: string; content?: Snapshot },
  note: DecisionNote,
): Promise<{ decision: GateDecision; left: string[] }> {
  const { base, snapshot } = await comparisonOf(folder, request);
  const files = await withContent(folder, snapshot, async (project) => {
    const { exclude } = await projectTermsOf(project, base);
    return await waivedFiles(project, await dueFiles(project, { target: ".", base, exclude }));
  });
  if (Object.keys(files).length === 0) {
    throw new Refusal("NOTHING_TO_WAIVE", {
      problem: `Nothing differs from ${oneLine(base!.ref)}, so there is no review to waive.`,
      next: "Check the change out, or name it with --commit.",
    });
  }
  const waiver = { ...note, waiver: hashOf(JSON.stringify(files)).slice(0, 16), files };
  const decision = await record(folder, waiver, Object.keys(files), base!.commit);
  const { view } = await gateFolder(folder, { ...request, isDiskAlone: true, listed: 0 });
  return { decision, left: view.reasons.map(({ message }) => message) };
}

/** Appends it to the repository's log. Its reason may repeat a secret of one of the `paths`. */
async function record(project: Project, made: Decision, paths: string[], base?: string): Promise<GateDecision> {
  const reason = await withoutSecretsOf(project, paths, made.reason);
  const decision = { ...made, reason, anchor: (await fullRepositoryIdOf(project, base))?.anchor };
  await appendDecision(project, decision);
  return gateDecision(decision);
}

/** The gate's ruling on this branch, against `baseRef` or else as its latest review saw it. */
async function survey(
  folder: ReviewedFolder,
  baseRef: string | undefined,
  wanted?: { listed?: number; unseal?: boolean },
): Promise<GateResult | undefined> {
  const request = { ...SURVEY, ...wanted };
  if (baseRef) return await gateFolder(folder, { ...request, baseRef });
  const ownRef = await defaultBaseRef(folder);
  const review = !ownRef && await latestReview(folder, { orTriage: true });
  if (review) return await gateFolder(folder, request, review);
  for (const ref of [ownRef ?? "auto", "auto", "HEAD"]) {
    if (await canCompareWith(folder, ref)) return await gateFolder(folder, { ...request, baseRef: ref });
  }
}

/** False if the ref is gone, or the folder is in no repository. */
async function canCompareWith(folder: ReviewedFolder, ref: string): Promise<boolean> {
  return await gitBaseFor(folder, ref).catch(ignoreRefusal) !== undefined;
}

/** A fingerprint names a finding wherever it is recorded. An id names one of the latest review, or else one that stands. */
async function namedFindings(word: string, folder: ReviewedFolder, surveyed: GateResult | undefined): Promise<Named[]> {
  const { ledger } = folder;
  const standing = surveyed?.standings ?? [];
  const recordsIn = async (rows: Parameters<typeof ledger.entriesOf>[0]) =>
    (await ledger.entriesOf(rows)).flatMap((review) => review.findings.map((finding) => ({ finding, review })));
  const hasFingerprint = ({ finding }: Recorded) => finding.fingerprint === word.toLowerCase();
  const hasId = ({ finding }: Recorded) => finding.id.toUpperCase() === word.toUpperCase();
  const asItStands = (recorded: Recorded) =>
    standing.find(({ finding }) => finding.claim === recorded.finding.claim) ?? recorded;

  // A later review of the same change may have raised findings without replacing the one that covers it.
  const own = ledger.rows.filter(({ id }) =>
    id === surveyed?.review?.id || standing.some(({ review }) => review.id === id)
  );
  const places = [
    standing.filter(hasFingerprint),
    (await recordsIn(rowsWith(ledger.rows, [findingKey(word.toLowerCase())]))).filter(hasFingerprint).slice(0, 1),
    (await recordsIn(own.slice(0, 1))).filter((recorded) => hasId(recorded) && !recorded.finding.isUndone).map(
      asItStands,
    ),
    standing.filter(hasId),
    (await recordsIn(ledger.rows.filter(({ kind }) => kind === "triage").slice(0, 1))).filter(hasId),
  ];
  return places.find((records) => records.length > 0) ?? [];
}

async function onFinding(
  folder: ReviewedFolder,
  named: readonly Named[],
  word: string,
  note: DecisionNote,
): Promise<FindingDecision> {
  const fingerprints = [...new Set(named.map(({ finding }) => finding.fingerprint))];
  if (fingerprints.length > 1) {
    throw new Refusal("AMBIGUOUS_FINDING", {
      problem: `Several earlier reviews each have a finding ${oneLine(word)} that stands.`,
      next: `Name it by its fingerprint: ${listSome(fingerprints)}. \`elenchus findings\` lists them.`,
    });
  }
  const gradeOf = (one: Named) => one.severity ?? gradeLeftBy(one.finding);
  const [worst] = named.toSorted((a, b) => SEVERITIES.indexOf(gradeOf(a)) - SEVERITIES.indexOf(gradeOf(b)));
  const { finding, review, place } = worst;
  const { fingerprint, category, summary } = finding;
  const isById = word.toLowerCase() !== fingerprint;
  if (isById && !place) refuseIfHandedOn(word, worst);
  const siblings = review.findings.filter((other) =>
    other.fingerprint === fingerprint && other.summary !== summary && isOpen(other)
  );
  const others = isById &&
    { otherClaims: siblings.map((other) => other.summary), otherClaimIds: siblings.map((other) => other.claim) };

  const finder = finderIn(folder, []);
  const file = place?.path && !place.base && !place.note ? finder.content.read(place.path) : undefined;
  const isOnDisk = place && (file?.hash ?? "") === place.hash;
  const code = isOnDisk ? await finder.markIn(place, file) : finding.code;
  return { ...note, finding: { fingerprint, category, severity: gradeOf(worst), summary, ...others }, code };
}

/** A waiver that is taken back, or a finding whose reviews have been deleted since it was decided on. */
function onForgotten(earlier: readonly Decision[], word: string, note: DecisionNote): Decision | undefined {
  const last = earlier.findLast((decision) =>
    ("finding" in decision || ("waiver" in decision && note.kind === "reopen")) &&
    nameOf(decision) === word.toLowerCase()
  );
  return last && { ...last, ...noteOf(note) };
}

function refuseIfHandedOn(word: string, { finding, review }: Recorded): void {
  const claims = finding.closures.flatMap(({ heirs = [] }) => heirs);
  if (claims.length === 0) return;
  const heirs = listSome(review.findings.filter(({ claim }) => claims.includes(claim)).map(({ id }) => id));
  throw new Refusal("FINDING_REPLACED", {
    problem: `${oneLine(word)} was ${finding.status === "MERGED" ? "merged" : "split"} into ${heirs}.`,
    next: `Decide on ${heirs} instead.`,
  });
}

async function onPath(
  folder: ReviewedFolder,
  { word, cwd }: Naming,
  note: DecisionNote,
  surveyed: GateResult | undefined,
  earlier: readonly Decision[],
): Promise<PathDecision | undefined> {
  const { root } = folder.workspace;
  const against = !surveyed?.view.base && await canCompareWith(folder, "auto")
    ? await survey(folder, "auto")
    : undefined;
  const decided = earlier.flatMap((decision) => "path" in decision ? decision.path : []);
  const known = [...surveyed?.heldPaths ?? [], ...against?.heldPaths ?? [], ...note.kind === "reopen" ? decided : []];
  // As the shell sees it, or as the gate printed it. A link is meant as itself, so none is followed.
  const spellings = [pathWithin(root, resolve(realPathOf(cwd) ?? cwd, word)), pathWithin(root, resolve(root, word))];
  const path = spellings.find((spelling) => spelling && known.includes(spelling));
  if (!path) return undefined;
  if (note.kind === "dismiss") {
    throw new Refusal("USAGE", {
      problem: `${oneLine(path)} is a path, and only a finding can be dismissed.`,
      next: "Use `elenchus accept` to let it through as it is now.",
    });
  }
  return { ...note, path, contentId: (await contentIdsOf(folder, [path])).get(path) };
}

function refuseUnlessDecided(
  reopening: Decision,
  log: readonly Decision[],
  surveyed: GateResult | undefined,
): void {
  const name = nameOf(reopening);
  const isReliedOn = surveyed?.view.findings.some(({ fingerprint, decision }) => fingerprint === name && decision);
  if (isReliedOn || inForce(log.filter((decision) => nameOf(decision) === name), reopening.at)) return;
  throw new Refusal("NOT_DECIDED", {
    problem: `No decision on ${oneLine(name)} is in force, so there is none to take back.`,
    next: "`elenchus findings` lists the decisions. A risk that .elenchus.json accepts is taken out of that file.",
  });
}

function nothingNamed(folder: ReviewedFolder, word: string, surveyed: GateResult | undefined): Refusal {
  if (folder.ledger.rows.length === 0) return noReview(folder);
  const ids = [...new Set(surveyed?.view.findings.filter(({ sealed }) => !sealed).map(({ id }) => id))];
  return new Refusal("FINDING_NOT_FOUND", {
    problem: `"${oneLine(clip(word, 200))}" is no finding of this branch's latest review, no fingerprint, ` +
      "and no path that the gate holds up.",
    next: `${ids.length > 0 ? `These stand: ${listSome(ids)}. ` : ""}\`elenchus findings\` lists the findings.`,
  });
}
