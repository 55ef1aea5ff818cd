// Brings the findings of earlier reviews into a new one, as the ledger says that they stand.
import { isWithin } from "../../base/is_within.ts";
import { overlaps } from "../../base/range.ts";
import { carryOver, IssueIds } from "../../debate/rules/new_issue.ts";
import type { Draft } from "../../debate/state/draft.ts";
import { type Fix, flawedCode, isOpen, type Issue, type Transition } from "../../debate/state/issue.ts";
import { readersOf } from "../../debate/state/readers.ts";
import { type FindingMention, issuesOf, type Session, type Terms } from "../../debate/state/session.ts";
import { atLeast } from "../../debate/state/settings.ts";
import { fileIn, marksOf } from "../../ledger/entries.ts";
import { claimOf } from "../../ledger/from_session.ts";
import { isStillSealed, onceEach, type Recorded, type Rework, type Standing } from "../../ledger/standing.ts";
import { issueFrom } from "../../ledger/to_session.ts";
import { filesWith, GONE, isPending, isToRead, type Plan } from "../../plan/plan.ts";
import type { Judged } from "../ledger/judged.ts";
import { track } from "../units/plan_places.ts";
import type { Ledger } from "../ledger/open_ledger.ts";
import { withLinesOf } from "../follow/code_finder.ts";
import { hashAt } from "../follow/past_files.ts";
import type { Review } from "../review.ts";
import type { SessionCode } from "../session_code.ts";
import { followIssues } from "../units/follow_findings.ts";
import { versionSeen } from "./past.ts";

/** A finding as the session with this id left it. */
export interface EarlierFinding {
  issue: Issue;
  sessionId: string;
}

const MAX_MENTIONS = 10;

/**
 * Those that the session holds already stay as they are. Returns, without carrying them, those of a review whose readers
 * are still blind to each other: whoever starts this one may be the next of them.
 */
export async function carryStandings(
  review: Review,
  judged: Judged,
  standings: readonly Standing[],
  buildsOn: boolean,
): Promise<EarlierFinding[]> {
  const { session, draft } = review;
  const claims = new Set(issuesOf(session).map(claimOf));
  const open = standingsToCarry(standings, session, buildsOn).filter(({ finding }) => !claims.has(finding.claim));
  // One that was merged or split is judged through its heirs.
  const present = new Set([...claims, ...open.map(({ finding }) => finding.claim)]);
  const wanted = open.filter(({ finding }) =>
    !finding.closures.some(({ heirs }) => heirs?.every((heir) => present.has(heir)))
  );
  draft.amendTerms(termsOf(standings, session.plan));
  // A single pass has no Critic to check a fix.
  if (wanted.some(({ state }) => state === "awaits")) {
    draft.amendTerms({ settings: atLeast("fast-track", session.settings) });
  }
  const hasCode = filesWith(session.plan, isPending).length > 0;
  const sealed = hasCode ? wanted.filter(isStillSealed) : [];
  if (sealed.length > 0) {
    const readers = Math.max(readersOf(session), ...sealed.map(({ review }) => review.readers ?? 1));
    draft.amendTerms({ settings: { ...session.settings, readers } });
    session.reader = 1;
  }
  await carryFindings(
    review,
    await earlierFindings(review.draft, review, judged, wanted.filter((one) => !sealed.includes(one))),
  );
  return await earlierFindings(review.draft, review, judged, sealed);
}

/** Every review carries those that await the Critic, and a change's unmet questions. One that builds on earlier ones carries those that stand too. */
export function standingsToCarry(
  standings: readonly Standing[],
  { target, plan }: Pick<Session, "target" | "plan">,
  buildsOn: boolean,
): Standing[] {
  const hasCode = filesWith(plan, isPending).length > 0;
  const wanted = standings.filter(({ state, finding, review, place, isOfChange }) => {
    if (state === "closed" || (!isWithin(place.path, target) && !isWithin(review.target, target))) return false;
    if (state === "awaits" || (finding.question && finding.isHeld && review.base)) return true;
    if (!buildsOn || (state === "older" && !isOfChange)) return false;
    // A lesser claim that a review left without a ruling, or refuted, is not worth a debate of its own.
    const isSettledOpen = isOpen(finding) && review.ending?.blockers.length === 0;
    return finding.isHeld || (isOfChange && (hasCode || isSettledOpen));
  });
  return onceEach(wanted, ({ state }) => Number(state === "older"));
}

/** What the briefs and the rules of a new review need to know of the findings, carried or not. */
function termsOf(standings: readonly Standing[], plan: Plan): Pick<Terms, "mentions" | "standing"> {
  const terms = { mentions: [] as FindingMention[], standing: [] as NonNullable<Terms["standing"]> };
  for (const { state, finding, review, place, closedBy, lapsed } of standings) {
    const { id, fingerprint, category, summary } = finding;
    const { path, hash, startLine, endLine, base } = place;
    const location = { path, startLine, endLine };
    const times = lapsed.map(({ at }) => at);
    // The place of one that awaits the Critic is a guess, so a finding that is raised there is not taken for it.
    const version = state === "awaits" ? GONE : hash;
    if (state !== "closed") terms.standing.push({ fingerprint, category, ...location, hash: version, lapsed: times });
    const isUnderReview = plan.files.get(path)?.units.some((unit) => isToRead(unit) && overlaps(unit, place));
    if (closedBy?.kind !== "resolved" || !isUnderReview || terms.mentions.length === MAX_MENTIONS) continue;
    terms.mentions.push({
      state: "resolved",
      sessionId: review.id,
      id,
      category,
      summary,
      location: { ...location, base },
    });
  }
  return terms;
}

/** Each as an issue at its place of today. The files' changes since it last stood unfixed are recorded on the way. */
async function earlierFindings(
  draft: Draft,
  code: SessionCode,
  judged: Judged,
  standings: readonly Standing[],
): Promise<EarlierFinding[]> {
  const found: EarlierFinding[] = [];
  for (const standing of standings) {
    await noteEditsSince(draft, code, judged, standing);
    const issue = asItStands(withItsCode(code, await issueOf(judged.ledger, standing)), standing, draft);
    found.push({ issue, sessionId: standing.review.id });
  }
  return found;
}

/** A finding that was shared comes without its code, which this review may have found in git. */
function withItsCode(code: SessionCode, issue: Issue): Issue {
  const seen = issue.evidence === "" && code.copyOf(issue.citation.hash);
  if (!seen) return issue;
  const citation = withLinesOf(seen, issue.citation);
  return { ...issue, citation, evidence: citation.code.join("\n") };
}

/** With its debate, unless its session is gone. */
export async function issueOf(ledger: Ledger, { finding, review }: Recorded): Promise<Issue> {
  const session = await ledger.sessionOf(review.id);
  const issues = finding.isUndone
    ? session?.undone.flatMap(({ issues }) => issues).reverse()
    : session && issuesOf(session);
  return issues?.find((issue) => claimOf(issue) === finding.claim) ?? issueFrom(finding);
}

/** A finding that was closed is open again where the content lacks the grounds. */
function asItStands(issue: Issue, standing: Standing, { at, session }: Draft): Issue {
  const { state, place, severity, isMinor, finding, cause } = standing;
  const open: Issue = {
    ...issue,
    citation: place,
    severity,
    minor: isMinor || undefined,
    introduced: state !== "older",
    guessed: standing.isGuess || undefined,
  };
  if (!isOpen(issue)) {
    open.status = finding.confirmedAt ? "CONFIRMED" : "RAISED";
    open.criticVerdict = finding.confirmedAt ? "VALID" : undefined;
    open.fix = null;
    for (const key of ["disputed", "withdrawn", "mergedInto", "splitInto"] as const) open[key] = undefined;
  }
  // A fix that was recorded beside the cited code is still to be checked.
  if (state !== "awaits") return open.fix?.before ? { ...open, fix: null } : open;

  if (cause) return { ...open, fix: fixOfCause(cause, session) };

  const before = flawedCode(issue);
  const fix = { files: [place.path], unfixed: [{ path: before.path, hash: before.hash }], ...open.fix, before };
  const { status } = open;
  const reason = "The cited code has changed since.";
  const step: Transition = { action: "CODE_CHANGED", by: "server", round: 0, at, from: status, to: status, reason };
  return { ...open, fix, transitions: [...issue.transitions, step] };
}

/** The cited code is as it was, so the Critic is shown the files that its cause has left, and the one that it came to. */
function fixOfCause({ place, paths }: Rework, { edits }: Session): Fix {
  const files = [...new Set([place.path, ...paths])];
  const edited = files.filter((path) => edits.has(path));
  const unfixed = edited.map((path) => ({ path, hash: edits.get(path)![0].before ?? GONE }));
  return { description: "The code that led to it has been moved and rewritten, or replaced.", files, unfixed };
}

/** So that a fix can name those files, and the Critic be shown how they changed. */
async function noteEditsSince(
  draft: Draft,
  code: SessionCode,
  judged: Judged,
  { since, finding, place, cause }: Standing,
): Promise<void> {
  const { session } = draft;
  const flawed = finding.code.citation;
  const flawedVersion = await versionSeen(code, judged, since.review, flawed.path, flawed.hash);
  if (flawedVersion?.hash) code.keep(flawed.path, flawedVersion);

  const earlier = await judged.ledger.sessionOf(since.review.id);
  const upheldAt = since.finding.confirmedAt ?? since.finding.raisedAt;
  const changed = judged.change.base ? judged.change.files.map(({ path }) => path) : [];
  const cited = marksOf(finding).map(({ citation }) => citation.path);
  for (const path of new Set([...cited, place.path, ...changed, ...cause?.paths ?? []])) {
    if (path === "" || session.edits.has(path)) continue;
    const seen = earlier ? hashAt(earlier, path, upheldAt) : fileIn(since.review, path)?.hash;
    const before = seen ?? (changed.includes(path) ? judged.dueAt(path)!.baseHash ?? GONE : undefined);
    const after = code.source(path)?.hash ?? GONE;
    if (before === undefined || before === after) continue;
    for (const copy of [await versionSeen(code, judged, since.review, path, before), code.source(path)]) {
      if (copy?.hash) code.keep(path, copy);
    }
    draft.record({ type: "edited", path, before, after });
  }
}

/** Brings in each claim once, and moves it to its code as it is now. */
export async function carryFindings(
  review: Review,
  findings: readonly EarlierFinding[],
  reader?: number,
): Promise<void> {
  const ids = new IssueIds(review.session, findings.map(({ issue }) => issue.id));
  const carried = new Set(issuesOf(review.session).map(claimOf));
  for (const { issue, sessionId } of findings) {
    if (carried.has(claimOf(issue))) continue;
    carried.add(claimOf(issue));
    carryOver(review.draft, issue, sessionId, ids, reader);
    if (issue.question) continue;
    const { path, hash, base } = issue.citation;
    const version = review.copyOf(hash, sessionId) ?? (base ? undefined : review.source(path));
    if (version) review.keep(path, version);
    for (const unfixed of [flawedCode(issue), ...issue.fix?.unfixed ?? []]) {
      const copy = review.copyOf(unfixed.hash, sessionId);
      if (copy) review.keep(unfixed.path, copy);
    }
    track(review.draft, review, path);
  }
  if (findings.length > 0) await followIssues(review);
}
