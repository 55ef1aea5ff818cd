// The sentences that every format of the report shares. They are plain text: each format escapes them in its own way.
import { lineCount } from "../../base/range.ts";
import { plural } from "../../base/text.ts";
import { describeUnreadSource } from "../../debate/progress/verdict.ts";
import { SEVERITIES } from "../../debate/state/issue.ts";
import type { CitedLines, Finding, Standing } from "./findings.ts";
import { LINE_STATES, type LineCounts, type LineState, type ReportCoverage } from "./coverage.ts";
import type { CriticIndependence, Report } from "./report.ts";

export const STANDING_TITLES: Record<Standing, string> = {
  "open": "Open findings",
  "accepted-risk": "Accepted risks",
  "pre-existing": "Pre-existing",
  "resolved": "Resolved",
  "dismissed": "Dismissed",
  "superseded": "Merged or split",
};

export const LINE_STATE_LABELS: Record<LineState, string> = {
  served: "read in this session",
  sampled: "read as a sample",
  cached: "cached from an earlier review",
  baseline: "spared as unchanged since the baseline",
  screened: "only screened",
  overBudget: "over budget",
  tooLong: "too long to serve",
  pending: "not read",
};

const CRITIC: Record<CriticIndependence, string> = {
  "independent": "independent (client-reported)",
  "partly-independent": "independent in some rounds only (client-reported)",
  "not-independent": "not independent (client-reported)",
  "not-reported": "independence not reported",
  "no-critic": "none took part",
};

/** One line of the table that says what was reviewed. `id` is a name to copy, shown before the `text`. */
interface Fact {
  label: string;
  id?: string;
  text?: string;
}

export function headlineOf(report: Report): string {
  const uncounted = (wanted: Standing, noun: string) => {
    const count = report.findings.filter(({ standing }) => standing === wanted).length;
    return count > 0 ? [plural(count, noun)] : [];
  };
  const aside = [...uncounted("accepted-risk", "accepted risk"), ...uncounted("pre-existing", "pre-existing finding")];
  return outcomeInWords(report) + (aside.length > 0 ? ` Not counted: ${aside.join(" and ")}.` : "");
}

function outcomeInWords(report: Report): string {
  const open = report.findings.filter(({ standing }) => standing === "open");
  const found = `${plural(open.length, "open finding")}: ${severityCounts(open)}.`;
  if (report.outcome === "UNCHECKED") {
    const claimed = report.verdict ? `Its client gave the verdict ${report.verdict}.` : "It has no verdict.";
    return `Saved by Elenchus 1.3, which checked no quote and counted no reading. ${claimed}`;
  }
  if (report.outcome === "UNFINISHED") {
    return `This review has not ended, so it has no verdict.${open.length > 0 ? ` So far, ${found}` : ""}`;
  }
  if (open.length > 0) return found;
  if (report.reasons.length > 0) return "No finding is open, but the review is incomplete.";
  if (report.outcome !== "PASS") return "No finding is open; the client chose a stricter verdict than the record asks.";
  return report.coverage.linesInScope > 0 ? "No open findings." : "There was no code to review.";
}

/** "1 CRITICAL, 2 LOW". */
function severityCounts(findings: readonly Finding[]): string {
  return SEVERITIES
    .map((wanted) => [findings.filter(({ severity }) => severity === wanted).length, wanted] as const)
    .filter(([count]) => count > 0)
    .map(([count, severity]) => `${count} ${severity}`)
    .join(", ");
}

/** What the review has not done, for a reader who must not miss it. */
export function gapsOf({ outcome, blockers, coverage, tier }: Report): string[] {
  if (outcome === "UNCHECKED") return [];
  return [
    ...blockers.map(({ message }) => `Not converged: ${message}`),
    ...(tier === "screen" ? ["The code was only screened: outlines were served, not the code itself."] : []),
    ...(coverage.unreadSource.length > 0 ? [describeUnreadSource(coverage.unreadSource)] : []),
    ...(coverage.affectedOmitted > 0
      ? [`${plural(coverage.affectedOmitted, "place")} that the change affects went unread: there were too many.`]
      : []),
  ];
}

export function factsOf(report: Report): Fact[] {
  const { base, commit, branch, mode, inheritedMode, previousSessionId } = report;
  const session = { label: "Session", id: report.sessionId, text: plural(report.rounds.length, "round") };
  const target = { label: "Target", id: report.target };
  if (report.outcome === "UNCHECKED") {
    return [target, { label: "Commit, mode and lines read", text: "unknown" }, session];
  }
  const state = [branch && `on ${branch}`, report.uncommittedChanges && "with uncommitted changes"];
  const inherited = inheritedMode && inheritedMode !== mode ? `, relying on a ${inheritedMode} review` : "";
  return [
    target,
    { label: "Commit", id: commit?.slice(0, 12), text: commit ? state.filter(Boolean).join(", ") : "none" },
    ...(base?.kind === "git"
      ? [{ label: "Base", id: base.commit.slice(0, 12), text: `merge base with ${base.ref}` }]
      : []),
    ...(base?.kind === "baseline" ? [{ label: "Base", text: `the baseline of ${timeOf(base.savedAt)}` }] : []),
    { label: "Content", id: report.contentDigest?.slice(0, 16), text: plural(report.coverage.files.length, "file") },
    { label: "Lines read", text: shareRead(report.coverage) },
    { label: "Mode", text: `${mode}${inherited}` },
    { label: "Tier", text: report.tier },
    { label: "Critic", text: CRITIC[report.critic] },
    session,
    ...(previousSessionId ? [{ label: "Re-verifies", id: previousSessionId }] : []),
  ];
}

function shareRead({ linesRead, linesInScope, percentRead }: ReportCoverage): string {
  return percentRead === undefined ? "no lines in scope" : `${percentRead}% (${linesRead} of ${linesInScope})`;
}

/** "40 lines only screened, 3 lines over budget". */
export function lineCountsInWords(lines: Partial<LineCounts>): string {
  return LINE_STATES.filter((state) => lines[state]).map((state) =>
    `${plural(lines[state]!, "line")} ${LINE_STATE_LABELS[state]}`
  )
    .join(", ");
}

/** Says that an excerpt holds only the beginning of its range. */
export function omittedLinesNote(excerpt: CitedLines): string | undefined {
  const more = lineCount(excerpt) - excerpt.code.length;
  return more > 0 ? `… ${plural(more, "more line")}` : undefined;
}

/** An ISO time to the minute. */
export function timeOf(iso: string): string {
  return iso && `${iso.slice(0, 16).replace("T", " ")} UTC`;
}

export function settledLabel({ standing }: Finding): string {
  return standing === "resolved" ? "The fix" : "Why it does not count";
}
