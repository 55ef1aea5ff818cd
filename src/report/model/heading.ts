// What a report opens with: whether to merge, and why. Plain text, which each format escapes in its own way.
import { listSome, plural } from "../../base/text.ts";
import { SEVERITIES } from "../../debate/state/issue.ts";
import type { Finding, Standing } from "./findings.ts";
import type { Report } from "./report.ts";
import { tallyInWords } from "./triage.ts";

/** "CONDITIONAL, do not merge", or "PASS, may merge (9% read)". */
export function headingOf(report: Report): string {
  if (report.triage) return `${report.outcome} (a triage, not a review of the code)`;
  if (report.outcome === "WAIVED") return "review waived, so may merge";
  const caveats = readingCaveats(report);
  return report.outcome + mergeInWords(report) + (caveats.length > 0 ? ` (${caveats.join(", ")})` : "");
}

function mergeInWords({ outcome, merge }: Report): string {
  if (merge.answer === "unknown") return "";
  // Without a base, the gate has judged the target and not a change.
  const yes = merge.baseRef ? "may merge" : "passes the gate";
  if (merge.answer === "yes") return outcome === "PASS" ? `, ${yes}` : `, but ${yes}`;
  return outcome === "PASS" ? ", but do not merge" : ", do not merge";
}

/** Why a PASS is less than a fresh reading of all that was in scope. */
export function readingCaveats({ outcome, merge, coverage }: Report): string[] {
  const { percentRead, linesInScope, lines } = coverage;
  if (percentRead === undefined || (outcome !== "PASS" && merge.answer !== "yes")) return [];
  const caveats: string[] = [];
  if (percentRead < 100) caveats.push(`${percentRead}% read`);
  const percentCached = Math.floor(100 * lines.cached / linesInScope);
  if (percentCached > 0) caveats.push(`${percentCached}% cached from earlier reviews`);
  return caveats;
}

/** Why the answer is what it is, a sentence for each cause. */
export function mergeReasonsOf({ outcome, merge, findings, target, triage }: Report): string[] {
  const threshold = merge.failOn === "CRITICAL" ? "CRITICAL" : `${merge.failOn} or worse`;
  if (merge.answer === "unknown" && triage) return ["A triage never opens the gate. The code still needs a review."];
  if (merge.answer === "unknown") return ["Nothing here blocks the change. Run `elenchus gate` for the last word."];
  if (outcome === "WAIVED") {
    return [`The gate passes because a person waived the review, and no finding that counts is ${threshold}.`];
  }
  if (merge.answer === "yes") {
    const scope = merge.baseRef ? `the change since ${merge.baseRef}` : `the target \`${target}\``;
    const decided = merge.decisions.length > 0
      ? `, given ${plural(merge.decisions.length, "decision")} by a person`
      : "";
    return [`The gate passes${decided}: ${scope} has been reviewed, and no finding that counts is ${threshold}.`];
  }
  const blocking = findings.filter(({ blocks }) => blocks)
    .map(({ id, fromSession }) => fromSession ? `${id} of another review` : id);
  if (blocking.length === 0) return merge.reasons;
  const verb = blocking.length === 1 ? "blocks" : "block";
  return [
    `${listSome(blocking)} ${verb} the merge: the gate fails on any finding that is ${threshold}.`,
    ...merge.reasons,
  ];
}

export function headlineOf(report: Report): string {
  if (report.triage) return tallyInWords(report.triage);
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
  if (report.outcome === "WAIVED") return `No review covers this change.${open.length > 0 ? ` It has ${found}` : ""}`;
  if (report.outcome === "UNFINISHED") {
    return `This review has not ended, so it has no verdict.${open.length > 0 ? ` So far, ${found}` : ""}`;
  }
  if (open.length > 0) return found;
  if (report.merge.isSealed) return "What has been found is still sealed.";
  const isComplete = report.converged && report.coverage.unreadSource.length === 0 && report.tier !== "screen";
  if (!isComplete) return "No finding is open, but the review is incomplete.";
  if (report.outcome === "PASS") {
    return report.coverage.linesInScope > 0 ? "No open findings." : "There was no code to review.";
  }
  if (report.findings.some(({ standing, decision }) => decision || standing === "accepted-risk")) {
    return "No finding is open, apart from what people have accepted or dismissed.";
  }
  if (report.reasons.length > 0) return "No finding is open, but the record does not support PASS.";
  return "No finding is open; the client chose a stricter verdict than the record asks.";
}

/** "1 CRITICAL, 2 LOW". */
function severityCounts(findings: readonly Finding[]): string {
  const counts: string[] = [];
  for (const wanted of SEVERITIES) {
    const count = findings.filter(({ severity }) => severity === wanted).length;
    if (count > 0) counts.push(`${count} ${wanted}`);
  }
  return counts.join(", ");
}

/** What has become of the findings since the review that this one continues. Empty if it continues none. */
export function progressOf({ continues, findings }: Report): { label: string; findings: Finding[] }[] {
  if (continues.length === 0) return [];
  const open = findings.filter(({ standing }) => standing === "open");
  const carried = findings.filter(({ carriedFrom }) => carriedFrom);
  return [
    { label: "New", findings: open.filter(({ carriedFrom }) => !carriedFrom) },
    { label: "Still open", findings: open.filter(({ carriedFrom }) => carriedFrom) },
    { label: "Fixed", findings: carried.filter(({ standing }) => standing === "resolved") },
  ];
}
