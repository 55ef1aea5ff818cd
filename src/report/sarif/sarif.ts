import { jsonText } from "../../base/json.ts";
import { MAX_SARIF_BYTES, MAX_SARIF_RESULTS } from "../../base/limits.ts";
import { clip, plural } from "../../base/text.ts";
import { byteLength } from "../../base/tokens.ts";
import { checkNameOf } from "../hosts/annotations.ts";
import { hasUnreadLines } from "../model/coverage.ts";
import { type Finding, isForAuthor } from "../model/findings.ts";
import { headlineOf } from "../model/heading.ts";
import type { Report } from "../model/report.ts";
import { lineCountsInWords } from "../model/wording.ts";
import { sarifLog, type SarifResult, type SarifRun } from "./sarif_log.ts";
import { plainText, resultOf, ruleOf } from "./sarif_result.ts";

const MAX_NOTES = 200;
const REQUIREMENTS_CHARS = 2_000;

interface SarifOptions {
  /** For readers that ignore suppressions, as GitHub does. */
  openOnly?: boolean;
  /** For readers that take a result under another rule for a new one, as GitHub does. */
  stableRules?: boolean;
}

/** SARIF 2.1.0. A triage has a run for each tool whose results it ruled on. */
export function sarifReport(report: Report, options: SarifOptions = {}): string {
  const byTool = Map.groupBy(report.findings, ({ source }) => source?.tool);
  if (byTool.size === 0) byTool.set(undefined, []);
  const runs = [...byTool].map(([tool, findings]) => runOf(report, tool, findings, options));
  return jsonText(sarifLog(runs));
}

function runOf(report: Report, tool: string | undefined, all: readonly Finding[], options: SarifOptions): SarifRun {
  const findings = all.filter((finding) => options.openOnly ? isForAuthor(finding) : isResult(finding));
  const namesSeverity = tool === undefined && !options.stableRules;
  const ruleIdOf = (finding: Finding) =>
    namesSeverity ? `${checkNameOf(finding)}/${finding.severity.toLowerCase()}` : checkNameOf(finding);
  const rules = [...Map.groupBy(findings, ruleIdOf)].map(([id, inRule]) => ruleOf(id, inRule, namesSeverity));
  const every = findings.map((finding) => resultOf(finding, ruleIdOf(finding), report.repositoryFolder));
  // A triage hands back all that it was given.
  const results = report.triage ? every : withinLimits(every);
  return { tool, rules, results, extra: runDetails(report, every.length - results.length) };
}

/** What is no result has its alert closed. Another tool's duplicate is kept, since that tool will report it again. */
function isResult({ standing, source }: Finding): boolean {
  return standing !== "resolved" && (standing !== "superseded" || source !== undefined);
}

function withinLimits(results: readonly SarifResult[]): SarifResult[] {
  const kept: SarifResult[] = [];
  let bytes = 0;
  for (const result of results.slice(0, MAX_SARIF_RESULTS)) {
    bytes += byteLength(JSON.stringify(result));
    if (bytes > MAX_SARIF_BYTES) break;
    kept.push(result);
  }
  return kept;
}

function runDetails(report: Report, leftOut: number): SarifRun["extra"] {
  const { coverage, findings, rejected, undone, rounds, cleanAreas: _, edgeCases: __, tool: ___, ...facts } = report;
  const { files, skipped, ...totals } = coverage;
  const finished = !["UNFINISHED", "UNCHECKED", "WAIVED"].includes(report.outcome);
  const unread = report.triage ? [] : files.filter(hasUnreadLines);
  const warnings = [
    ...(finished ? [] : [headlineOf(report)]),
    ...(leftOut > 0 ? [`${plural(leftOut, "finding")} did not fit GitHub's limits. The JSON report has them.`] : []),
    ...report.gaps,
    ...skipped.filter(({ source }) => source).map(({ path, reason }) => `Not read: ${path} (${reason}).`),
    ...unread.map(({ path, lines }) => `Not read in full: ${path} (${lineCountsInWords(lines)}).`),
  ];
  const cut = warnings.splice(MAX_NOTES);
  if (cut.length > 0) warnings.push(`And ${cut.length} more. The JSON report has them.`);
  const toolExecutionNotifications = warnings.map((text) => ({ level: "warning", message: { text: plainText(text) } }));
  const counts = { findings: findings.length, rejected: rejected.length, rollbacks: undone.length };
  return {
    invocations: [{ executionSuccessful: finished && report.converged, toolExecutionNotifications }],
    properties: {
      ...facts,
      requirements: clip(facts.requirements, REQUIREMENTS_CHARS),
      coverage: totals,
      counts: { ...counts, rounds: rounds.length, files: files.length, skipped: skipped.length },
    },
  };
}
