// A finding as every format shows it.
import { linesOf } from "../../base/range.ts";
import { visible } from "../../base/text.ts";
import { type Citation, citationAt } from "../../debate/state/citation.ts";
import { type DecisionNote, describeDecision } from "../../debate/state/decision.ts";
import {
  type Action,
  flawedCode,
  hasPendingFix,
  type Impact,
  isOpen,
  type Issue,
  lastStep,
} from "../../debate/state/issue.ts";
import type { Session } from "../../debate/state/session.ts";
import { type FindingView, findingView } from "../../debate/views/finding_view.ts";
import type { Place } from "../../plan/plan.ts";
import { MASK } from "../../secrets/values.ts";
import { type Callers, callersOf } from "./callers.ts";
import { type CitedLines, citedLinesOf, citedToday, hasLine } from "./cited_lines.ts";
import { type DebateStep, debateStepOf } from "./debate_steps.ts";
import { hunkAround, type HunkLine, hunkMovedTo, numbered } from "./hunk.ts";
import { type Placement, placementOf } from "./placement.ts";
import type { CopyOf, ReportSources, Today } from "../../debate/views/report_sources.ts";

/** In the order in which a report shows them. Only `open` findings count. */
export const STANDINGS = [
  "open",
  "accepted-risk",
  "pre-existing",
  "minor",
  "resolved",
  "dismissed",
  "withdrawn",
  "superseded",
] as const;
export type Standing = typeof STANDINGS[number];

export interface Finding extends FindingView, CitedLines {
  standing: Standing;
  /** It keeps the change from merging. */
  blocks: boolean;
  /** How far the debate took it, such as `confirmed`, `disputed` or `fix pending`. */
  marks: string[];
  /** The session that recorded it, if that is not the report's. Its id is unique only there. */
  fromSession?: string;
  /** For an unproven finding, what would settle it. */
  question?: string;
  decision?: DecisionNote;
  /** With a suggested fix, the lines that it replaces: all of them, if the reviewed file can still be had. */
  replaced?: string[];
  /** The cited lines with what surrounds them, and with what the change removed there. */
  hunk: HunkLine[];
  /** The code that the claim rests on, in the order of `via`. It leads to the cited lines. */
  steps: CitedLines[];
  placement: Placement;
  callers?: Callers;
  clientReportedRepro?: string;
  /** Why it blocks, if its session had let it through. */
  countsBecause?: string;
  /** Why it does not count. */
  settledBecause?: string;
  /** `before` is the flawed code, where the fix rewrote it. */
  fix?: { description?: string; files: string[]; before?: CitedLines };
  impact?: Impact;
  debate: DebateStep[];
}

/** What the gate, or else the session's own rules, make of a finding. */
export interface Judgement {
  blocks: boolean;
  decision?: DecisionNote;
  /** The settings that the gate reads accept it, whatever those of its session did. */
  isAccepted?: boolean;
  /** Where its code has got to since the review. */
  nowAt?: Place;
}

/** Why the gate holds a finding that has this standing in its session. */
const OVERRULED: Partial<Record<Standing, string>> = {
  "accepted-risk": "It was accepted, but not in the settings that apply here, or the decision has lapsed.",
  "dismissed": "The decision to dismiss it has lapsed.",
  "pre-existing": "It was ruled pre-existing, but its code is not in this merge base.",
  "resolved": "It was resolved, but the fix is not in this code.",
};

export function findingOf(recorded: Issue, session: Session, judgement: Judgement, sources: ReportSources): Finding {
  const { blocks, decision, nowAt } = judgement;
  // A resolved finding blocks only where its fix is missing.
  const issue = blocks && !isOpen(recorded) ? { ...recorded, citation: flawedCode(recorded), fix: null } : recorded;
  const { citation, fix } = issue;
  const { today, copyOf = () => undefined } = sources;
  const now = hasLine(citation) ? placeToday(citation, today, nowAt) : citation;
  const steps = (issue.via ?? []).map((step) => citedToday(step, today));
  const impact = today?.impacts.get(recorded) ?? issue.impact;
  const hunk = hasLine(citation) ? hunkAround(citation, session, copyOf) : [];
  const view = findingView(issue);
  const standing = blocks ? "open" : standingOf(issue, judgement);
  return {
    ...view,
    ...citedLinesOf(now ?? citation),
    via: view.via && steps.map(({ location }) => location),
    steps,
    counts: standing === "open",
    // It would write the mask into the code.
    suggestedFix: view.suggestedFix?.includes(MASK) ? undefined : view.suggestedFix,
    standing,
    blocks,
    marks: [...marksOf(issue, session), ...today && !now && isOpen(issue) ? ["code changed since"] : []],
    question: issue.unproven ? lastStep(issue, "UNPROVEN")?.reason : undefined,
    decision,
    replaced: view.suggestedFix === undefined ? undefined : wholeLinesOf(citation, copyOf),
    hunk: now && now !== citation ? hunkMovedTo(now, hunk, today!.linesOf(now.path)!) : hunk,
    placement: placementOf(citation, session, sources.checkout, now === citation ? nowAt : now ?? nowAt),
    callers: impact && callersOf(impact),
    clientReportedRepro: issue.repro,
    countsBecause: blocks ? OVERRULED[standingOf(issue, { decision: issue.decision ?? undefined })] : undefined,
    settledBecause: decision && isOpen(issue) ? describeDecision(decision) : settledBecause(issue, standing),
    fix: fix ? { description: fix.description, files: fix.files, before: rewrittenCode(issue) } : undefined,
    impact,
    debate: issue.transitions.map((step) => debateStepOf(step, today)),
  };
}

/** The citation itself if nothing has moved. Only the gate follows code to another file, or into another layout. */
function placeToday(citation: Citation, today: Today | undefined, nowAt: Place | undefined): Citation | undefined {
  if (!today) return undefined;
  const followed = today.follow(citation);
  if (followed || !nowAt) return followed;
  const lines = today.linesOf(nowAt.path);
  return lines && citationAt(nowAt, { hash: citation.hash, lines });
}

/** A citation keeps only the beginning of a long range, and of a long line. */
function wholeLinesOf(citation: Citation, copyOf: CopyOf): string[] {
  const copy = copyOf(citation.hash);
  return copy ? [...linesOf(copy, citation)] : citation.code;
}

/** Whether the author is asked to look at it. The others are folded away. */
export function isForAuthor({ standing }: Finding): boolean {
  return standing === "open" || standing === "pre-existing";
}

/** The suggested fix, if a tool may write it into the file as it is. One with hidden characters is only shown. */
export function applicableFix({ suggestedFix }: Finding): string | undefined {
  return suggestedFix !== undefined && visible(suggestedFix) === suggestedFix ? suggestedFix : undefined;
}

function rewrittenCode(issue: Issue): CitedLines | undefined {
  const flawed = flawedCode(issue);
  return flawed.digest === issue.citation.digest ? undefined : citedLinesOf(flawed);
}

function standingOf(issue: Issue, { decision, isAccepted }: Omit<Judgement, "blocks">): Standing {
  if (issue.status === "RESOLVED") return "resolved";
  if (issue.status === "DISMISSED") return issue.withdrawn ? "withdrawn" : "dismissed";
  if (!isOpen(issue)) return "superseded";
  if (decision?.kind === "dismiss") return "dismissed";
  if (decision || isAccepted || issue.acceptedRisk) return "accepted-risk";
  if (issue.minor) return "minor";
  return issue.introduced === false ? "pre-existing" : "open";
}

function marksOf(issue: Issue, session: Session): string[] {
  const marks: string[] = [];
  if (isOpen(issue)) marks.push(debateStateOf(issue, session));
  const firstSeverity = issue.transitions.find((step) => step.severity)?.severity?.from ?? issue.severity;
  if (firstSeverity !== issue.severity) marks.push(`raised as ${firstSeverity}`);
  if (hasPendingFix(issue)) marks.push("fix pending");
  if (issue.carriedFrom) marks.push("carried over");
  return marks;
}

function debateStateOf(issue: Issue, session: Session): string {
  if (issue.status === "CHALLENGED") return issue.disputed ? "disputed" : "challenged";
  if (issue.status !== "CONFIRMED") return session.settings.mode === "single-pass" ? "unchallenged" : "not ruled on";
  if (issue.unproven) return "unproven";
  return issue.criticVerdict === "PARTIAL" ? "confirmed in part" : "confirmed";
}

function settledBecause(issue: Issue, standing: Standing): string | undefined {
  const reasonOf = (...actions: Action[]) =>
    issue.transitions.findLast(({ action }) => actions.includes(action))?.reason || undefined;
  switch (standing) {
    case "accepted-risk":
      return issue.acceptedRisk ?? "It is listed under accepted in .elenchus.json.";
    case "minor":
      return reasonOf("MINOR");
    case "dismissed":
      return reasonOf("INVALID", "MINOR", "RESOLVE");
    case "withdrawn":
      return reasonOf("WITHDRAW");
    case "resolved":
      return issue.fix?.description ?? reasonOf("RESOLVE");
    case "superseded":
      if (issue.mergedInto) return `Merged into ${issue.mergedInto}.`;
      return issue.splitInto && `Split into ${issue.splitInto.join(", ")}.`;
  }
}

/** The suggested fix as a diff against the lines that it replaces. */
export function suggestedDiff({ suggestedFix, replaced = [], startLine }: Finding): HunkLine[] {
  const replacement = suggestedFix ? suggestedFix.split("\n") : [];
  return [...numbered(replaced, startLine, "removed"), ...numbered(replacement, startLine, "added")];
}
