import { MAX_SARIF_BYTES, MAX_SARIF_RESULTS } from "../../base/limits.ts";
import { clip, plural, visible } from "../../base/text.ts";
import { byteLength } from "../../base/tokens.ts";
import { SEVERITIES, type Severity } from "../../debate/state/issue.ts";
import { checkNameOf, fingerprintOf, messageParts } from "../hosts/annotations.ts";
import { applicableFix, type Finding, isForAuthor, type Standing } from "../model/findings.ts";
import { headlineOf } from "../model/heading.ts";
import { jsonText } from "../../base/json.ts";
import { hasUnreadLines } from "../model/coverage.ts";
import type { Report } from "../model/report.ts";
import { physicalLocationOf, sarifLog, type SarifResult, type SarifRule } from "./sarif_log.ts";
import { lineCountsInWords } from "../model/wording.ts";

/** `score` falls in the band that GitHub gives the same name. */
const GRADES: Record<Severity, { level: SarifResult["level"]; score: string }> = {
  CRITICAL: { level: "error", score: "9.5" },
  HIGH: { level: "error", score: "8.0" },
  MEDIUM: { level: "warning", score: "5.5" },
  LOW: { level: "note", score: "2.0" },
};

const TEXT_CHARS = 2_000;
const MAX_RELATED = 20;
const MAX_NOTES = 200;

/** These are results that a reader is told to hide. */
const SUPPRESSED: Partial<Record<Standing, string>> = {
  "accepted-risk": "Accepted risk",
  "minor": "Minor",
  "dismissed": "Dismissed",
  "withdrawn": "Withdrawn",
};

interface SarifOptions {
  /** For readers that ignore suppressions, as GitHub does. */
  openOnly?: boolean;
  /** For readers that take a result under another rule for a new one, as GitHub does. */
  stableRules?: boolean;
}

/** SARIF 2.1.0. Resolved, merged and split findings are no results, so that their alerts close. */
export function sarifReport(report: Report, { openOnly, stableRules }: SarifOptions = {}): string {
  const findings = report.findings.filter((one) => isForAuthor(one) || (!openOnly && one.standing in SUPPRESSED));
  const ruleIdOf = stableRules ? checkNameOf : gradedRuleIdOf;
  const results = withinLimits(findings, (finding) => resultOf(finding, ruleIdOf(finding), report.repositoryFolder));
  const rules = [...Map.groupBy(findings, ruleIdOf)].map(([id, inRule]) => ruleOf(id, inRule, stableRules));
  return jsonText(sarifLog(rules, results, runOf(report, findings.length - results.length)));
}

function withinLimits(findings: readonly Finding[], asResult: (finding: Finding) => SarifResult): SarifResult[] {
  const results: SarifResult[] = [];
  let bytes = 0;
  for (const finding of findings.slice(0, MAX_SARIF_RESULTS)) {
    const result = asResult(finding);
    bytes += byteLength(JSON.stringify(result));
    if (bytes > MAX_SARIF_BYTES) break;
    results.push(result);
  }
  return results;
}

function gradedRuleIdOf(finding: Finding): string {
  return `${checkNameOf(finding)}/${finding.severity.toLowerCase()}`;
}

/** GitHub reads a security severity from the rule, not the result, so a rule has that of its worst finding. */
function ruleOf(id: string, findings: readonly Finding[], isStable = false): SarifRule {
  const worst = SEVERITIES.find((wanted) => findings.some(({ severity }) => severity === wanted))!;
  const category = findings[0].category.toLowerCase();
  return {
    id,
    description: `${isStable ? "A" : worst} ${category} finding of an AI review`,
    properties: { tags: [category], "security-severity": category === "security" ? GRADES[worst].score : undefined },
  };
}

function resultOf(finding: Finding, ruleId: string, folder: string): SarifResult {
  const { id, severity, category, status, standing, marks, blocks, placement, clientReportedRepro: repro } = finding;
  return {
    ruleId,
    level: standing === "minor" ? "note" : GRADES[severity].level,
    message: messageParts(finding).map(plain).join("\n\n"),
    path: placement.path || "unknown",
    range: placement,
    extra: {
      partialFingerprints: { "elenchus/v1": fingerprintOf(finding) },
      relatedLocations: relatedTo(finding, folder),
      suppressions: suppressionsOf(finding),
      fixes: fixesOf(finding),
      properties: {
        id,
        severity,
        category,
        status,
        standing,
        marks,
        blocks,
        code: finding.code,
        clientReportedRepro: repro && clip(repro, TEXT_CHARS),
      },
    },
  };
}

/** A region of whole lines leaves out the last line break, as a fix does. */
function fixesOf(finding: Finding): object[] | undefined {
  const { placement } = finding;
  const text = applicableFix(finding);
  if (text === undefined || placement.endColumn === undefined) return undefined;
  const { artifactLocation, region } = physicalLocationOf(placement.path, placement);
  const replacements = [{ deletedRegion: region, insertedContent: { text } }];
  return [{ description: { text: "Suggested fix" }, artifactChanges: [{ artifactLocation, replacements }] }];
}

/** A plain-text message of SARIF still has links, `[text](target)`, and placeholders, `{0}`. */
function plain(text: string): string {
  return visible(text).replace(/[\\[\]]/g, "\\$&").replace(/[{}]/g, "$&$&");
}

function relatedTo({ debate }: Finding, folder: string): object[] {
  const cited = debate.filter(({ cited }) => cited && !cited.base).slice(-MAX_RELATED);
  return cited.map(({ cited, label, reason }, index) => ({
    id: index + 1,
    physicalLocation: physicalLocationOf(folder + cited!.path, cited!),
    message: { text: plain(clip(reason ? `${label}: ${reason}` : label, TEXT_CHARS)) },
  }));
}

/** SARIF asks that either every result of a run has this array, or none. */
function suppressionsOf({ standing, settledBecause }: Finding): object[] {
  if (!SUPPRESSED[standing]) return [];
  const why = `${SUPPRESSED[standing]}: ${settledBecause ?? "no reason given"}`;
  return [{ kind: "external", status: "accepted", justification: visible(clip(why, TEXT_CHARS)) }];
}

function runOf(report: Report, leftOut: number): object {
  const { coverage, findings, rejected, undone, rounds, cleanAreas: _, edgeCases: __, tool: ___, ...facts } = report;
  const { files, skipped, ...totals } = coverage;
  const finished = report.outcome !== "UNFINISHED" && report.outcome !== "UNCHECKED";
  const unread = files.filter(hasUnreadLines);
  const warnings = [
    ...(finished ? [] : [headlineOf(report)]),
    ...(leftOut > 0 ? [`${plural(leftOut, "finding")} did not fit GitHub's limits. The JSON report has them.`] : []),
    ...report.gaps,
    ...skipped.filter(({ source }) => source).map(({ path, reason }) => `Not read: ${path} (${reason}).`),
    ...unread.map(({ path, lines }) => `Not read in full: ${path} (${lineCountsInWords(lines)}).`),
  ];
  const toolExecutionNotifications = warnings.slice(0, MAX_NOTES)
    .map((text) => ({ level: "warning", message: { text: plain(clip(text, TEXT_CHARS)) } }));
  const counts = { findings: findings.length, rejected: rejected.length, rollbacks: undone.length };
  return {
    invocations: [{ executionSuccessful: finished && report.converged, toolExecutionNotifications }],
    properties: {
      ...facts,
      requirements: clip(facts.requirements, TEXT_CHARS),
      coverage: totals,
      counts: { ...counts, rounds: rounds.length, files: files.length, skipped: skipped.length },
    },
  };
}
