// Records quoted results as findings, in the order in which the Critic is to meet them.
import { clip } from "../../base/text.ts";
import { IssueIds, newIssue } from "../../debate/rules/new_issue.ts";
import type { Draft } from "../../debate/state/draft.ts";
import { type Issue, SEVERITIES } from "../../debate/state/issue.ts";
import type { SessionCode } from "../session_code.ts";
import type { QuotedResult } from "./quote_results.ts";

/** Of a longer flow, the middle is left out. */
const MAX_STEPS = 10;
const MAX_EVIDENCE_CHARS = 1_000;

export function issuesFrom(
  draft: Draft,
  code: Pick<SessionCode, "withoutSecrets">,
  results: readonly QuotedResult[],
): Issue[] {
  const ids = new IssueIds(draft.session);
  const anchors = anchorsOf(results);
  return inReadingOrder(results).map((result) => {
    const { tool, rule, category, severity, citation } = result;
    const words = code.withoutSecrets({
      summary: result.summary,
      description: result.description,
      trigger: flowText(result),
    });
    const evidence = clip(citation.code.join("\n"), MAX_EVIDENCE_CHARS);
    const claim = { ...words, id: ids.take(category), category, severity, evidence, raisedBy: "verifier" } as const;
    const origin = { action: "IMPORT", by: "server", reason: "" } as const;
    return {
      ...newIssue(draft, claim, { citation, anchor: anchors.get(result)! }, origin),
      source: { tool, rule },
    };
  });
}

/**
 * The results in one function stay together, so that its code is read once. Functions go by their worst result, and
 * among equals by that result's rule, so that like cases follow each other.
 */
function inReadingOrder(results: readonly QuotedResult[]): QuotedResult[] {
  const byText = (a: string, b: string) => Number(a > b) - Number(a < b);
  const worstFirst = [...results].sort((a, b) =>
    SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) || byText(a.rule, b.rule) ||
    byText(a.citation.path, b.citation.path) || a.citation.startLine - b.citation.startLine
  );
  return [...Map.groupBy(worstFirst, ({ citation, scope }) => `${citation.path}\n${scope}`).values()].flat();
}

/**
 * What tells a result from others on the same code, without line numbers, which messages often hold too. Twins are
 * numbered out of their total, so that none takes over another's ruling when one of them is mended.
 */
function anchorsOf(results: readonly QuotedResult[]): Map<QuotedResult, string> {
  const describe = ({ tool, rule, summary, scope, steps, citation }: QuotedResult) =>
    JSON.stringify([
      tool,
      rule,
      summary.replace(/\d+/g, ""),
      scope,
      steps.map(({ code }) => code),
      citation.path,
      citation.digest,
    ]);
  const anchors = new Map<QuotedResult, string>();
  for (const [description, twins] of Map.groupBy(results, describe)) {
    twins.sort((a, b) => a.citation.startLine - b.citation.startLine);
    twins.forEach((twin, index) => anchors.set(twin, `${description} ${index}/${twins.length}`));
  }
  return anchors;
}

/** A code flow is the tool's account of what sets the flaw off, so it is the finding's trigger. */
function flowText({ steps }: QuotedResult): string {
  const lines = steps.map(({ location, message, code }, index) =>
    `${index + 1}. ${location}${message && ` (${message})`}${code ? `: ${code}` : ""}`
  );
  const surplus = lines.length - MAX_STEPS;
  if (surplus > 1) lines.splice(MAX_STEPS / 2, surplus, `(${surplus} steps left out)`);
  return lines.join("\n");
}
