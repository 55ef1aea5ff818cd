import type { Unchecked } from "../../debate/state/unchecked.ts";
import { type Report, reportOf } from "./report.ts";

/** The report of a session of Elenchus 1.3: its claims, and nothing that would need a check. */
export function uncheckedReport({ session, verdict }: Unchecked): Report {
  const report = reportOf(session);
  return {
    ...report,
    outcome: "UNCHECKED",
    verdict,
    merge: { ...report.merge, answer: "no", reasons: ["Nothing in this review was checked."] },
    converged: false,
    reasons: [],
    blockers: [{ code: "UNREAD_CODE", message: "Elenchus 1.3 checked no quote and counted no reading." }],
    gaps: [],
    contentDigest: undefined,
    mode: undefined,
    tier: undefined,
    findings: report.findings.map((finding) => ({ ...finding, blocks: false, marks: ["unchecked"] })),
    caveat: "Nothing here was checked: the quoted code may never have existed.",
  };
}
