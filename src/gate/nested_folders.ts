// Each reviewed folder has its own paths and decisions, so it covers nothing above or below it. Its findings still count there.
import { join, relative, sep } from "node:path";
import { pathWithin } from "../base/paths.ts";
import type { GateFinding, GateView } from "../debate/views/gate_view.ts";

/** Adds to the ruling on the folder `here` what blocks in its files by the ruling on the folder `there`. */
export function withNestedFindings(
  view: GateView,
  nested: GateView,
  { here, there }: { here: string; there: string },
): GateView {
  const findings: GateFinding[] = [];
  for (const found of nested.findings.filter(({ blocks, excuse }) => blocks || excuse === "code-changed")) {
    const path = pathWithin(here, join(there, found.path));
    if (path) findings.push({ ...found, path, location: found.location.replace(found.path, () => path) });
  }
  if (findings.length === 0) return view;
  const folder = relative(here, there).replaceAll(sep, "/");
  const reasons = findings.map(({ severity, id, location, summary, sessionId, fingerprint }) => ({
    code: "SUBFOLDER",
    message: `${severity} ${id} at ${location}: ${summary} (fingerprint ${fingerprint}). ` +
      `It stands from ${sessionId}, which ran in ${folder}.`,
  }));
  const next = view.exitCode === 1
    ? view.next
    : `Fix that and resume its review, or settle it in ${folder}, where that review ran.`;
  return {
    ...view,
    exitCode: view.exitCode === 1 || findings.some(({ blocks }) => blocks) ? 1 : 2,
    reasons: [...reasons, ...view.reasons],
    findings: [...view.findings, ...findings],
    next,
  };
}
