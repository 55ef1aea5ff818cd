import type { LineRange } from "../../base/range.ts";
import type { Citation } from "../../debate/state/citation.ts";
import {
  type Action,
  flawedCode,
  hasPendingFix,
  type Impact,
  isOpen,
  type Issue,
  type Status,
  type Transition,
} from "../../debate/state/issue.ts";
import { formatLocation } from "../../debate/state/location.ts";
import type { Session } from "../../debate/state/session.ts";
import { type FindingView, findingView } from "../../debate/views/finding_view.ts";

/** In the order in which a report shows them. Only `open` findings weigh on the verdict. */
export const STANDINGS = ["open", "accepted-risk", "pre-existing", "resolved", "dismissed", "superseded"] as const;
export type Standing = typeof STANDINGS[number];

export interface CitedLines extends LineRange {
  location: string;
  path: string;
  /** The lines are those of the merge base. */
  base?: boolean;
  /** Masked. A long range keeps only its beginning. */
  code: string[];
}

export interface DebateStep {
  round: number;
  by: Transition["by"];
  action: Action;
  to: Status;
  /** Who did what, in words. */
  label: string;
  reason: string;
  cited?: CitedLines;
}

export interface Finding extends FindingView, CitedLines {
  standing: Standing;
  /** How far the debate took it, such as `confirmed`, `disputed` or `fix pending`. */
  marks: string[];
  clientReportedRepro?: string;
  /** Why it does not count. */
  settledBecause?: string;
  /** `before` is the flawed code, where the fix rewrote it. */
  fix?: { description?: string; files: string[]; before?: CitedLines };
  impact?: Impact;
  debate: DebateStep[];
}

const ACTORS: Record<Transition["by"], string> = {
  verifier: "Verifier",
  critic: "Critic",
  client: "Client",
  server: "Server",
};

const ACTION_WORDS: Record<Action, string> = {
  RAISE: "raised it",
  VALID: "ruled it valid",
  PARTIAL: "ruled it partly valid",
  INVALID: "ruled it invalid",
  MINOR: "ruled it minor",
  UNPROVEN: "ruled it unproven",
  WITHDRAW: "withdrew it",
  CONCEDE: "conceded",
  REBUT: "rebutted",
  MERGE: "merged it",
  SPLIT: "split it",
  REGRADE: "regraded it",
  FIX: "recorded a fix",
  CODE_CHANGED: "saw the code change",
  RESOLVE: "resolved it",
  CARRY_OVER: "carried it over",
};

export function findingOf(issue: Issue, session: Session): Finding {
  const { fix } = issue;
  return {
    ...findingView(issue),
    ...citedLinesOf(issue.citation),
    standing: standingOf(issue),
    marks: marksOf(issue, session),
    clientReportedRepro: issue.repro,
    settledBecause: settledBecause(issue),
    fix: fix ? { description: fix.description, files: fix.files, before: rewrittenCode(issue) } : undefined,
    impact: issue.impact,
    debate: issue.transitions.map(stepOf),
  };
}

export function citedLinesOf(citation: Citation): CitedLines {
  const { path, startLine, endLine, base, code } = citation;
  return { location: formatLocation(citation), path, startLine, endLine, base, code };
}

function rewrittenCode(issue: Issue): CitedLines | undefined {
  const flawed = flawedCode(issue);
  return flawed.digest === issue.citation.digest ? undefined : citedLinesOf(flawed);
}

function standingOf(issue: Issue): Standing {
  if (issue.status === "RESOLVED") return "resolved";
  if (issue.status === "DISMISSED") return "dismissed";
  if (!isOpen(issue)) return "superseded";
  if (issue.acceptedRisk !== undefined) return "accepted-risk";
  return issue.introduced === false ? "pre-existing" : "open";
}

function marksOf(issue: Issue, session: Session): string[] {
  if (session.legacy) return ["unchecked"];
  const first = issue.transitions.find((step) => step.severity)?.severity?.from ?? issue.severity;
  return [
    ...(isOpen(issue) ? [progressOf(issue, session)] : []),
    ...(first !== issue.severity ? [`raised as ${first}`] : []),
    ...(hasPendingFix(issue) ? ["fix pending"] : []),
    ...(issue.carriedFrom ? ["carried over"] : []),
  ];
}

function progressOf(issue: Issue, session: Session): string {
  if (issue.status === "CONFIRMED") return issue.criticVerdict === "PARTIAL" ? "confirmed in part" : "confirmed";
  if (issue.status === "CHALLENGED") return issue.disputed ? "disputed" : "challenged";
  return session.settings.mode === "single-pass" ? "unchallenged" : "not ruled on";
}

function settledBecause(issue: Issue): string | undefined {
  const reasonOf = (...actions: Action[]) =>
    issue.transitions.findLast(({ action }) => actions.includes(action))?.reason || undefined;
  switch (standingOf(issue)) {
    case "accepted-risk":
      return issue.acceptedRisk;
    case "dismissed":
      return reasonOf("INVALID", "RESOLVE");
    case "resolved":
      return issue.fix?.description ?? reasonOf("RESOLVE");
    case "superseded":
      if (issue.mergedInto) return `Merged into ${issue.mergedInto}.`;
      return issue.splitInto && `Split into ${issue.splitInto.join(", ")}.`;
  }
}

/** A merge and a split are steps of the findings that live on, too. */
function actionInWords(action: Action, to: Status): string {
  if (action === "MERGE" && to !== "MERGED") return "merged a duplicate into it";
  return action === "SPLIT" && to !== "SPLIT" ? "split it from another finding" : ACTION_WORDS[action];
}

function stepOf({ round, by, action, to, severity, reason, citation }: Transition): DebateStep {
  const regraded = severity ? ` (${severity.from} to ${severity.to})` : "";
  const label = `${ACTORS[by]} ${actionInWords(action, to)}${regraded}`;
  return { round, by, action, to, label, reason, cited: citation && citedLinesOf(citation) };
}
