// GitLab's Code Quality report.
import type { JsonObject } from "../../base/json.ts";
import { oneLine } from "../../base/text.ts";
import type { Annotation } from "./annotations.ts";

const SEVERITIES = { CRITICAL: "blocker", HIGH: "critical", MEDIUM: "major", LOW: "minor" };

export function codeQualityReport(annotations: readonly Annotation[]): JsonObject[] {
  const seen = new Map<string, number>();
  return annotations.map(({ check, fingerprint, parts, severity, placement: { path, startLine, endLine } }) => {
    // GitLab shows only one of the issues that share a fingerprint.
    const earlier = seen.get(fingerprint) ?? 0;
    seen.set(fingerprint, earlier + 1);
    return {
      description: parts.map(oneLine).join(" · "),
      check_name: check,
      fingerprint: earlier > 0 ? `${fingerprint}-${earlier + 1}` : fingerprint,
      severity: severity ? SEVERITIES[severity] : "info",
      location: { path, lines: { begin: startLine, end: endLine } },
    };
  });
}
