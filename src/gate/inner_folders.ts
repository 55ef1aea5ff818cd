// A review of a subfolder has its own paths and decisions, so it covers nothing above it. Its findings still count there.
import { posix } from "node:path";
import type { GateView } from "../debate/views/gate_view.ts";

/** Adds to a ruling what blocks in one of its inner folders. */
export function withInnerFindings(view: GateView, folder: string, inner: GateView): GateView {
  const blocking = inner.findings.filter(({ blocks, excuse }) => blocks || excuse === "code-changed");
  if (blocking.length === 0) return view;
  const findings = blocking.map((found) => ({
    ...found,
    path: posix.join(folder, found.path),
    location: found.location.replace(/^(base:)?/, (base) => `${base}${folder}/`),
  }));
  const reasons = findings.map(({ severity, id, location, summary, sessionId }) => ({
    code: "SUBFOLDER",
    message: `${severity} ${id} at ${location}: ${summary}. It stands from ${sessionId}, which ran in ${folder}.`,
  }));
  const next = view.exitCode === 1
    ? view.next
    : `Fix that and resume its review, or settle it in ${folder}, where that review ran.`;
  return {
    ...view,
    exitCode: view.exitCode === 1 || blocking.some(({ blocks }) => blocks) ? 1 : 2,
    reasons: [...reasons, ...view.reasons],
    findings: [...view.findings, ...findings],
    next,
  };
}
