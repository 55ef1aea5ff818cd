// Whoever asks the gate may be the next reader of a review, so its ruling stands and names no sealed finding.
import type { GateReason } from "../debate/views/gate_view.ts";
import { isStillSealed } from "../ledger/standing.ts";
import type { GateResult } from "./judge.ts";

export const SEALED: GateReason = {
  code: "SEALED",
  message: "A finding is sealed until every reader has spoken. A person can read it with `elenchus report --unseal`.",
};

export function withoutSealed(result: GateResult): GateResult {
  const { view, standings } = result;
  const sealed = view.findings.filter((finding) => finding.sealed);
  const isOpen = ({ message }: GateReason) => !sealed.some(({ fingerprint }) => message.includes(fingerprint));
  const reasons = view.reasons.filter(isOpen);
  if (reasons.length < view.reasons.length) {
    reasons.unshift(SEALED);
    view.next = "Run the verify prompt, and let every reader speak.";
  } else if (sealed.length > 0) {
    view.warnings.push(SEALED);
  }
  return {
    ...result,
    view: { ...view, reasons, findings: view.findings.filter((finding) => !finding.sealed) },
    standings: standings.filter((standing) => !isStillSealed(standing)),
  };
}
