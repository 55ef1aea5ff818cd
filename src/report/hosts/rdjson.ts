// reviewdog's diagnostic format.
import type { Severity } from "../../debate/state/issue.ts";
import { paragraphs } from "../markdown/escape.ts";
import { applicableFix, type Finding } from "../model/findings.ts";
import type { FormatOptions } from "../model/format_options.ts";
import type { Report } from "../model/report.ts";
import { checkNameOf, listedFindings, messageParts, waiverNotice } from "./annotations.ts";

export interface DiagnosticResult {
  source: { name: string };
  diagnostics: Diagnostic[];
}

interface Diagnostic {
  message: string;
  severity: "ERROR" | "WARNING" | "INFO";
  /** The tool that reported it, if that is not Elenchus. */
  source?: { name: string };
  code: { value: string };
  location: { path: string; range: TextRange };
  suggestions?: { range: TextRange; text: string }[];
}

/** Columns are UTF-8 bytes from 1, and the end's is not included. Without columns, the range is whole lines. */
interface TextRange {
  start: { line: number; column?: number };
  end: { line: number; column?: number };
}

const SEVERITIES: Record<Severity, Diagnostic["severity"]> = {
  CRITICAL: "ERROR",
  HIGH: "ERROR",
  MEDIUM: "WARNING",
  LOW: "INFO",
};

export function diagnosticResult(report: Report, options: FormatOptions): DiagnosticResult {
  const diagnostics = listedFindings(report, options.openOnly).map(diagnosticOf);
  for (const { check, text, path } of waiverNotice(report)) {
    const location = { path, range: { start: { line: 1 }, end: { line: 1 } } };
    diagnostics.push({ message: text, severity: "INFO", code: { value: check }, location });
  }
  return { source: { name: report.tool.name }, diagnostics };
}

function diagnosticOf(finding: Finding): Diagnostic {
  const { path, startLine, endLine } = finding.placement;
  return {
    // reviewdog posts the message as a comment, where Markdown and mentions would take effect.
    message: messageParts(finding).map((part) => paragraphs(part, Infinity)).join("\n\n"),
    severity: finding.standing === "open" ? SEVERITIES[finding.severity] : "INFO",
    source: finding.source && { name: finding.source.tool },
    code: { value: checkNameOf(finding) },
    location: { path, range: { start: { line: startLine }, end: { line: endLine } } },
    suggestions: suggestionsOf(finding),
  };
}

function suggestionsOf(finding: Finding): Diagnostic["suggestions"] {
  const { startLine, endLine, endColumn } = finding.placement;
  const text = applicableFix(finding);
  if (text === undefined || endColumn === undefined) return undefined;
  // A fix that deletes the lines takes the last line break with them.
  const end = text === "" ? { line: endLine + 1, column: 1 } : { line: endLine, column: endColumn };
  return [{ range: { start: { line: startLine, column: 1 }, end }, text }];
}
