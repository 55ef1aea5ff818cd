// reviewdog's diagnostic format.
import type { JsonObject } from "../../base/json.ts";
import { paragraphs } from "../markdown/escape.ts";
import { applicableFix, type Finding } from "../model/findings.ts";
import type { Annotation } from "./annotations.ts";

const SEVERITIES = { CRITICAL: "ERROR", HIGH: "ERROR", MEDIUM: "WARNING", LOW: "INFO" };

export function diagnosticResult(annotations: readonly Annotation[]): JsonObject {
  const diagnostics = annotations.map((
    { check, parts, severity, placement: { path, startLine, endLine }, finding },
  ) => ({
    // reviewdog posts the message as a comment, where Markdown and mentions would take effect.
    message: parts.map((part) => paragraphs(part, Infinity)).join("\n\n"),
    severity: severity ? SEVERITIES[severity] : "INFO",
    source: finding?.source && { name: finding.source.tool },
    code: { value: check },
    location: { path, range: { start: { line: startLine }, end: { line: endLine } } },
    suggestions: finding && suggestionsOf(finding),
  }));
  return { source: { name: "Elenchus" }, diagnostics };
}

/** Columns are UTF-8 bytes from 1, and the end's is not included. */
function suggestionsOf(finding: Finding): JsonObject[] | undefined {
  const { startLine, endLine, endColumn } = finding.placement;
  const text = applicableFix(finding);
  if (text === undefined || endColumn === undefined) return undefined;
  // A fix that deletes the lines takes the last line break with them.
  const end = text === "" ? { line: endLine + 1, column: 1 } : { line: endLine, column: endColumn };
  return [{ range: { start: { line: startLine, column: 1 }, end }, text }];
}
