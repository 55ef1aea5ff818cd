import { MAX_SARIF_BYTES, MAX_SARIF_RESULTS } from "../../base/limits.ts";
import { takeBytes } from "../../base/short_list.ts";
import { clip, plural } from "../../base/text.ts";
import { checkNameOf } from "../hosts/annotations.ts";
import { hasUnreadLines } from "../model/coverage.ts";
import { type Finding, isForAuthor } from "../model/findings.ts";
import type { FormatOptions } from "../model/format_options.ts";
import { headlineOf } from "../model/heading.ts";
import type { Report } from "../model/report.ts";
import { lineCountsInWords } from "../model/wording.ts";
import { type SarifRun, sarifText } from "./sarif_log.ts";
import { resultOf, ruleOf } from "./sarif_result.ts";

const MAX_NOTES = 200;
const REQUIREMENTS_CHARS = 2_000;

/** SARIF 2.1.0. A triage has a run for each tool whose results it ruled on. */
export function sarifReport(report: Report, options: FormatOptions = {}): string {
  const byTool = Map.groupBy(report.findings, ({ source }) => source?.tool);
  if (byTool.size === 0) byTool.set(undefined, []);
  const runs = [...byTool].map(([tool, findings]) => runOf(report, tool, findings, options));
  return sarifText(runs);
}

function runOf(report: Report, tool: string | undefined, all: readonly Finding[], options: FormatOptions): SarifRun {
  const findings = all.filter((finding) => options.openOnly ? isForAuthor(finding) : isResult(finding));
  const namesSeverity = tool === undefined && !options.stableRules;
  const ruleIdOf = (finding: Finding) =>
    namesSeverity ? `${checkNameOf(finding)}/${finding.severity.toLowerCase()}` : checkNameOf(finding);
  const rules = [...Map.groupBy(findings, ruleIdOf)].map(([id, inRule]) => ruleOf(id, inRule, namesSeverity));
  const every = findings.map((finding) => resultOf(finding, ruleIdOf(finding), report.repositoryFolder));
  // A triage hands back all that it was given.
  const results = report.triage ? every : takeBytes(every.slice(0, MAX_SARIF_RESULTS), MAX_SARIF_BYTES);
  return { tool, rules, results, ...runDetails(report, every.length - results.length) };
}

/** What is no result has its alert closed. Another tool's duplicate is kept, since that tool will report it again. */
function isResult({ standing, source }: Finding): boolean {
  return standing !== "resolved" && (standing !== "superseded" || source !== undefined);
}

function runDetails(report: Report, leftOut: number): Pick<SarifRun, "isSuccessful" | "warnings" | "properties"> {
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
  const counts = { findings: findings.length, rejected: rejected.length, rollbacks: undone.length };
  return {
    isSuccessful: finished && report.converged,
    warnings,
    properties: {
      ...facts,
      requirements: clip(facts.requirements, REQUIREMENTS_CHARS),
      coverage: totals,
      counts: { ...counts, rounds: rounds.length, files: files.length, skipped: skipped.length },
    },
  };
}
