import { MAX_SARIF_BYTES, MAX_SARIF_RESULTS } from "../../base/limits.ts";
import { hashOf } from "../../base/hash.ts";
import { clip, oneLine, plural, visible } from "../../base/text.ts";
import { byteLength } from "../../base/tokens.ts";
import type { Severity } from "../../debate/state/issue.ts";
import type { Finding } from "../model/findings.ts";
import { jsonText } from "../../base/json.ts";
import { hasUnreadLines } from "../model/coverage.ts";
import type { Report } from "../model/report.ts";
import { physicalLocationOf, sarifLog, type SarifResult, type SarifRule } from "./sarif_log.ts";
import { gapsOf, headlineOf, lineCountsInWords, STANDING_TITLES } from "../model/wording.ts";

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

/**
 * SARIF 2.1.0. Open findings are results; accepted risks and dismissals are suppressed results. Resolved, merged and
 * split ones are no results, so that their alerts close. `openOnly` is for consumers that ignore suppressions.
 */
export function sarifReport(report: Report, options: { openOnly?: boolean } = {}): string {
  const standings = options.openOnly
    ? ["open", "pre-existing"]
    : ["open", "pre-existing", "accepted-risk", "dismissed"];
  const findings = report.findings.filter(({ standing }) => standings.includes(standing));
  const results = withinLimits(findings);
  const rules = new Map(findings.map((finding) => [ruleIdOf(finding), ruleOf(finding)]));
  return jsonText(sarifLog([...rules.values()], results, runOf(report, findings.length - results.length)));
}

function withinLimits(findings: readonly Finding[]): SarifResult[] {
  const results: SarifResult[] = [];
  const seen = new Map<string, number>();
  let bytes = 0;
  for (const finding of findings.slice(0, MAX_SARIF_RESULTS)) {
    // A finding of Elenchus 1.3 has no fingerprint.
    const fingerprint = finding.fingerprint || hashOf(`${finding.path}\n${finding.summary}`).slice(0, 16);
    seen.set(fingerprint, (seen.get(fingerprint) ?? 0) + 1);
    const result = resultOf(finding, fingerprint, seen.get(fingerprint)!);
    bytes += byteLength(JSON.stringify(result));
    if (bytes > MAX_SARIF_BYTES) break;
    results.push(result);
  }
  return results;
}

/** GitHub reads a security severity from the rule, not the result, so each severity is a rule. */
function ruleIdOf({ category, severity }: Finding): string {
  return `${category}/${severity}`.toLowerCase();
}

function ruleOf(finding: Finding): SarifRule {
  const { category, severity } = finding;
  const score = category === "SECURITY" ? GRADES[severity].score : undefined;
  return {
    id: ruleIdOf(finding),
    description: `${severity} ${category.toLowerCase()} finding of an AI review`,
    properties: { tags: [category.toLowerCase()], "security-severity": score },
  };
}

function resultOf(finding: Finding, fingerprint: string, occurrence: number): SarifResult {
  const { id, severity, category, status, standing, marks, path, base, clientReportedRepro: repro } = finding;
  return {
    ruleId: ruleIdOf(finding),
    level: GRADES[severity].level,
    message: messageOf(finding),
    path: path || "unknown",
    // The lines that a branch removed have no number in the file as it is.
    range: base ? { startLine: 1, endLine: 1 } : finding,
    extra: {
      partialFingerprints: { "elenchus/v1": fingerprint, primaryLocationLineHash: `${fingerprint}:${occurrence}` },
      relatedLocations: relatedTo(finding),
      suppressions: suppressionsOf(finding),
      properties: {
        id,
        severity,
        category,
        status,
        standing,
        marks,
        code: finding.code,
        clientReportedRepro: repro && clip(repro, TEXT_CHARS),
      },
    },
  };
}

function messageOf({ id, summary, description, marks, standing, base, location }: Finding): string {
  const state = [...(standing === "open" ? [] : [STANDING_TITLES[standing].toLowerCase()]), ...marks].join(", ");
  const removed = base ? `It concerns code that the change removed, at ${location}.` : "";
  return [oneLine(summary), description, removed, `${id}: ${state}.`].filter(Boolean).map(plain).join("\n\n");
}

/** A plain-text message of SARIF still has links, `[text](target)`, and placeholders, `{0}`. */
function plain(text: string): string {
  return visible(clip(text, TEXT_CHARS)).replace(/[\\[\]]/g, "\\$&").replace(/[{}]/g, "$&$&");
}

function relatedTo({ debate }: Finding): object[] {
  const cited = debate.filter(({ cited }) => cited && !cited.base).slice(-MAX_RELATED);
  return cited.map(({ cited, label, reason }, index) => ({
    id: index + 1,
    physicalLocation: physicalLocationOf(cited!.path, cited!),
    message: { text: plain(reason ? `${label}: ${reason}` : label) },
  }));
}

/** SARIF asks that either every result of a run has this array, or none. */
function suppressionsOf({ standing, settledBecause }: Finding): object[] {
  if (standing !== "accepted-risk" && standing !== "dismissed") return [];
  const why = `${standing === "dismissed" ? "Dismissed" : "Accepted risk"}: ${settledBecause ?? "no reason given"}`;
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
    ...gapsOf(report),
    ...skipped.filter(({ source }) => source).map(({ path, reason }) => `Not read: ${path} (${reason}).`),
    ...unread.map(({ path, lines }) => `Not read in full: ${path} (${lineCountsInWords(lines)}).`),
  ];
  const toolExecutionNotifications = warnings.slice(0, MAX_NOTES)
    .map((text) => ({ level: "warning", message: { text: plain(text) } }));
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
