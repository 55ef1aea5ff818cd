// The sentences that every format of the report shares. They are plain text: each format escapes them in its own way.
import { lineCount } from "../../base/range.ts";
import { listSome, plural } from "../../base/text.ts";
import { describeDecision } from "../../debate/state/decision.ts";
import { type GateDecision, subjectOf } from "../../debate/views/gate_view.ts";
import { type CitedLines, hasLine } from "./cited_lines.ts";
import { readersInWords } from "./questions.ts";
import type { HunkLine } from "./hunk.ts";
import type { Finding, Standing } from "./findings.ts";
import { LINE_STATES, type LineCounts, type LineState, type ReportCoverage } from "./coverage.ts";
import type { CriticIndependence, Report } from "./report.ts";

export const STANDING_TITLES: Record<Standing, string> = {
  "open": "Open findings",
  "accepted-risk": "Accepted risks",
  "pre-existing": "Pre-existing",
  "minor": "Minor",
  "resolved": "Resolved",
  "dismissed": "Dismissed",
  "withdrawn": "Withdrawn",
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

export const DIFF_SIGNS: Record<HunkLine["kind"], string> = { context: " ", added: "+", removed: "-" };

const CRITIC: Record<CriticIndependence, string> = {
  "independent": "independent (client-reported)",
  "partly-independent": "independent in some rounds only (client-reported)",
  "not-independent": "not independent (client-reported)",
  "not-reported": "independence not reported",
  "no-critic": "none took part",
};

const WITHOUT_DEBATE = { shared: "shared without its debate", pruned: "its debate has been pruned" };

/** One line of the table that says what was reviewed. `id` is a name to copy, shown before the `text`. */
interface Fact {
  label: string;
  id?: string;
  text?: string;
}

export function factsOf(report: Report): Fact[] {
  const { base, mode, inheritedMode, previousSessionId } = report;
  const session = { label: "Session", id: report.sessionId, text: plural(report.rounds.length, "round") };
  const target = { label: "Target", id: report.target };
  if (report.outcome === "UNCHECKED") {
    return [target, { label: "Commit, mode and lines read", text: "unknown" }, session];
  }
  if (report.triage) {
    const findingsFile = { label: "Results", id: report.triage.findingsFile };
    return [findingsFile, target, commitFact(report), { label: "Critic", text: CRITIC[report.critic] }, session];
  }
  const sharers = [...new Set(report.sharedBy?.map(({ name }) => name))];
  const inherited = inheritedMode && inheritedMode !== mode ? `, relying on a ${inheritedMode} review` : "";
  return [
    target,
    commitFact(report),
    ...(base?.kind === "git"
      ? [{ label: "Base", id: base.commit.slice(0, 12), text: `merge base with ${base.ref}` }]
      : []),
    ...(base?.kind === "baseline" ? [{ label: "Base", text: `the baseline of ${timeOf(base.savedAt)}` }] : []),
    { label: "Content", id: report.contentDigest?.slice(0, 16), text: plural(report.coverage.files.length, "file") },
    { label: "Lines read", text: shareRead(report.coverage) },
    ...layoutFact(report.coverage),
    { label: "Mode", text: `${mode}${inherited}` },
    { label: "Tier", text: report.tier },
    ...(report.readers ? [{ label: "Readers", text: readersInWords(report.readers) }] : []),
    ...(sharers.length > 0 ? [{ label: "Reviewed by", text: sharers.join(", ") }] : []),
    ...(report.withoutDebate
      ? [{ ...session, text: WITHOUT_DEBATE[report.withoutDebate] }]
      : [{ label: "Critic", text: CRITIC[report.critic] }, session]),
    ...(previousSessionId ? [{ label: "Re-verifies", id: previousSessionId }] : []),
  ];
}

function commitFact({ commit, branch, uncommittedChanges }: Report): Fact {
  const state = [branch && `on ${branch}`, uncommittedChanges && "with uncommitted changes"];
  return { label: "Commit", id: commit?.slice(0, 12), text: commit ? state.filter(Boolean).join(", ") : "none" };
}

function layoutFact({ layoutOnly }: ReportCoverage): Fact[] {
  if (layoutOnly.length === 0) return [];
  const total = layoutOnly.reduce((sum, { lines }) => sum + lines, 0);
  const files = listSome(layoutOnly.map(({ path }) => path), 3);
  return [{ label: "Layout only, not served", text: `${plural(total, "line")} in ${files}` }];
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
  const more = hasLine(excerpt) && excerpt.code.length > 0 ? lineCount(excerpt) - excerpt.code.length : 0;
  return more > 0 ? `… ${plural(more, "more line")}` : undefined;
}

/** Says that a suggested fix replaces more lines than can be shown. */
export function unshownReplacedNote(finding: Finding): string | undefined {
  const more = lineCount(finding) - finding.replaced!.length;
  return more > 0 ? `It also replaces the next ${plural(more, "line")}, up to line ${finding.endLine}.` : undefined;
}

/** An ISO time to the minute. */
export function timeOf(iso: string): string {
  return iso && `${iso.slice(0, 16).replace("T", " ")} UTC`;
}

export function titleOf({ summary, unproven, standing }: Finding): string {
  return unproven && standing === "open" ? `Question: ${summary}` : summary;
}

/** Its category, or for another tool's result the tool and the rule. */
export function kindOf({ source, category }: Finding): string {
  return source ? `${source.tool} ${source.rule}` : category.toLowerCase();
}

/** A few words on where a finding stands. */
export function labelsOf({ blocks, standing, marks, fromSession, reader }: Finding): string[] {
  const labels: string[] = [];
  if (blocks) labels.push("blocks the merge");
  if (standing !== "open") labels.push(standing.replace("accepted-risk", "accepted risk"));
  labels.push(...marks);
  if (reader) labels.push(`reader ${reader}`);
  if (fromSession) labels.push("from another review");
  return labels;
}

/** What goes with a finding's description, each under its label. */
export function explanationsOf(finding: Finding): { label: string; text: string }[] {
  const { trigger, question, preExistingAt, countsBecause, settledBecause, standing } = finding;
  const explanations = [
    { label: "Trigger", text: trigger },
    { label: "The code cannot settle this. Can you?", text: question },
    { label: "Already there before the change", text: preExistingAt },
    { label: "Why it counts", text: countsBecause },
    { label: standing === "resolved" ? "The fix" : "Why it does not count", text: settledBecause },
  ];
  return explanations.flatMap(({ label, text }) => text ? [{ label, text }] : []);
}

export const FINDING_COLUMNS = ["Severity", "Finding", "Where", "State"];
export const STEPS_TITLE = "Step by step";

/** What became of a grave finding that the server rejected. */
export function sequelOf({ resentAs, withdrawnBecause }: Report["rejected"][number]): string | undefined {
  if (resentAs) return `It was sent again as ${resentAs}.`;
  return withdrawnBecause && `It was withdrawn: ${withdrawnBecause}`;
}

/** The categories that were called clean for one reason, on the same lines, are one entry. */
export function cleanAreasOf({ cleanAreas }: Report): ({ categories: string; reason: string } & CitedLines)[] {
  const alike = Map.groupBy(cleanAreas, ({ location, reason }) => `${location}\n${reason}`);
  return [...alike.values()].map((areas) => ({
    ...areas[0],
    categories: areas.map(({ category }) => category.toLowerCase()).join(", "),
  }));
}

/** One decision of a person, with what it is about. */
export function decisionInWords(decision: GateDecision): string {
  const { severity, summary, fingerprint } = decision;
  return `${fingerprint ? `${severity} "${summary}" (${fingerprint})` : subjectOf(decision)}: ${
    describeDecision(decision)
  }`;
}
