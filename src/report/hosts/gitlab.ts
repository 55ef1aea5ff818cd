// GitLab's Code Quality report.
import { oneLine } from "../../base/text.ts";
import type { Severity } from "../../debate/state/issue.ts";
import type { Finding } from "../model/findings.ts";
import type { FormatOptions } from "../model/format_options.ts";
import type { Report } from "../model/report.ts";
import { checkNameOf, fingerprintOf, listedFindings, messageParts, waiverNotice } from "./annotations.ts";

export interface CodeQualityIssue {
  description: string;
  check_name: string;
  fingerprint: string;
  severity: "info" | "minor" | "major" | "critical" | "blocker";
  location: { path: string; lines: { begin: number; end: number } };
}

const SEVERITIES: Record<Severity, CodeQualityIssue["severity"]> = {
  CRITICAL: "blocker",
  HIGH: "critical",
  MEDIUM: "major",
  LOW: "minor",
};

export function codeQualityReport(report: Report, options: FormatOptions): CodeQualityIssue[] {
  const issues: CodeQualityIssue[] = [];
  const seen = new Map<string, number>();
  for (const finding of listedFindings(report, options.openOnly)) {
    // GitLab shows only one of the issues that share a fingerprint.
    const fingerprint = fingerprintOf(finding);
    const earlier = seen.get(fingerprint) ?? 0;
    seen.set(fingerprint, earlier + 1);
    issues.push(issueOf(finding, earlier > 0 ? `${fingerprint}-${earlier + 1}` : fingerprint));
  }
  for (const { check, text, path } of waiverNotice(report)) {
    const location = { path, lines: { begin: 1, end: 1 } };
    issues.push({ description: text, check_name: check, fingerprint: check, severity: "info", location });
  }
  return issues;
}

function issueOf(finding: Finding, fingerprint: string): CodeQualityIssue {
  const { path, startLine, endLine } = finding.placement;
  return {
    description: messageParts(finding).map(oneLine).join(" · "),
    check_name: checkNameOf(finding),
    fingerprint,
    severity: finding.standing === "open" ? SEVERITIES[finding.severity] : "info",
    location: { path, lines: { begin: startLine, end: endLine } },
  };
}
