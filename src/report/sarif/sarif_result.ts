// A finding as a SARIF result, and the rule that it falls under.
import type { JsonObject } from "../../base/json.ts";
import { clip, visible } from "../../base/text.ts";
import { SEVERITIES, type Severity } from "../../debate/state/issue.ts";
import { fingerprintOf, messageParts } from "../hosts/annotations.ts";
import { hasLine } from "../model/cited_lines.ts";
import { applicableFix, type Finding, type Standing } from "../model/findings.ts";
import { physicalLocationOf, plainText, type SarifResult, type SarifRule, TEXT_CHARS } from "./sarif_log.ts";

/** `score` falls in the band that GitHub gives the same name. */
const GRADES: Record<Severity, { level: SarifResult["level"]; score: string }> = {
  CRITICAL: { level: "error", score: "9.5" },
  HIGH: { level: "error", score: "8.0" },
  MEDIUM: { level: "warning", score: "5.5" },
  LOW: { level: "note", score: "2.0" },
};

const MAX_RELATED = 20;

/** These are results that a reader is told to hide. */
const SUPPRESSED: Partial<Record<Standing, string>> = {
  "accepted-risk": "Accepted risk",
  "minor": "Minor",
  "dismissed": "Dismissed",
  "withdrawn": "Withdrawn",
  "superseded": "Merged or split",
};

/** GitHub reads a security severity from the rule, not the result, so a rule has that of its worst finding. */
export function ruleOf(id: string, findings: readonly Finding[], namesSeverity: boolean): SarifRule {
  const worst = SEVERITIES.find((wanted) => findings.some(({ severity }) => severity === wanted))!;
  const { source, description } = findings[0];
  const category = findings[0].category.toLowerCase();
  return {
    id,
    description: source
      ? plainText(description || id)
      : `${namesSeverity ? worst : "A"} ${category} finding of an AI review`,
    properties: { tags: [category], "security-severity": category === "security" ? GRADES[worst].score : undefined },
  };
}

export function resultOf(finding: Finding, ruleId: string, folder: string): SarifResult {
  const { id, severity, category, status, standing, marks, blocks, placement, clientReportedRepro: repro } = finding;
  return {
    ruleId,
    level: standing === "minor" ? "note" : GRADES[severity].level,
    message: messageParts(finding).map(plainText).join("\n\n"),
    path: placement.path || "unknown",
    range: placement,
    extra: {
      partialFingerprints: { "elenchus/v1": fingerprintOf(finding) },
      codeFlows: codeFlowsOf(finding, folder),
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
function fixesOf(finding: Finding): JsonObject[] | undefined {
  const { placement } = finding;
  const text = applicableFix(finding);
  if (text === undefined || placement.endColumn === undefined) return undefined;
  const { artifactLocation, region } = physicalLocationOf(placement.path, placement);
  const replacements = [{ deletedRegion: region, insertedContent: { text } }];
  return [{ description: { text: "Suggested fix" }, artifactChanges: [{ artifactLocation, replacements }] }];
}

/** A step in removed code has no place in the checkout, so it is only named. */
function codeFlowsOf(finding: Finding, folder: string): JsonObject[] | undefined {
  const { steps, placement, summary } = finding;
  if (steps.length === 0) return undefined;
  const locations = steps.map((step) => {
    const code = step.code[0].trim();
    return {
      physicalLocation: step.base ? undefined : physicalLocationOf(folder + step.path, step),
      message: { text: plainText(step.base ? `Removed, at ${step.location}: ${code}` : code || step.location) },
    };
  });
  const flaw = {
    physicalLocation: physicalLocationOf(placement.path, placement),
    message: { text: plainText(summary) },
  };
  if (hasLine(finding)) locations.push(flaw);
  return [{ threadFlows: [{ locations: locations.map((location) => ({ location })) }] }];
}

function relatedTo({ debate }: Finding, folder: string): JsonObject[] {
  const cited = debate.filter(({ cited }) => cited && !cited.base).slice(-MAX_RELATED);
  return cited.map(({ cited, label, reason }, index) => ({
    id: index + 1,
    physicalLocation: physicalLocationOf(folder + cited!.path, cited!),
    message: { text: plainText(reason ? `${label}: ${reason}` : label) },
  }));
}

/** SARIF asks that either every result of a run has this array, or none. */
function suppressionsOf({ standing, settledBecause }: Finding): JsonObject[] {
  if (!SUPPRESSED[standing]) return [];
  const why = `${SUPPRESSED[standing]}: ${settledBecause ?? "no reason given"}`;
  return [{ kind: "external", status: "accepted", justification: visible(clip(why, TEXT_CHARS)) }];
}
