// What a person decided. Only the command line makes a decision: no tool does.
import { isAtLeast, type Issue, type Severity } from "./issue.ts";

export type DecisionKind = "accept" | "dismiss" | "reopen" | "waive";

/** What a finding shows of the decision that applies to it. */
export interface DecisionNote {
  /**
   * `accept`: it is true, and the team takes the risk. `dismiss`: it is false. `reopen`: it counts again. `waive` is
   * about no finding: a change may merge unreviewed.
   */
  kind: DecisionKind;
  reason: string;
  by: string;
  /** Of one that was shared: the name under which its key is trusted. That key vouches for `by`. */
  signedBy?: string;
  at: string;
  /** When it lapses. */
  until?: string;
}

/** An entry of `accepted` in the project's settings. */
export interface AcceptedRisk {
  fingerprint: string;
  reason: string;
  /** The gravest that it covers. A session of 2.1.0 has none, and took it for any. */
  severity?: Severity;
}

/** The team's reason, if its settings accept this finding. */
export function acceptedRiskOf(
  accepted: readonly AcceptedRisk[],
  { fingerprint, severity }: Pick<Issue, "fingerprint" | "severity">,
): string | undefined {
  return accepted.find((risk) => risk.fingerprint === fingerprint && isAtLeast(risk.severity ?? "CRITICAL", severity))
    ?.reason;
}

/** "Accepted by NAME on 2026-01-17, until 2026-03-01: Internal only". */
export function describeDecision({ kind, by, signedBy, at, until, reason }: DecisionNote): string {
  const verb = { accept: "Accepted", dismiss: "Dismissed", reopen: "Reopened", waive: "Waived" }[kind];
  const lapse = until ? `, until ${until.replace("T00:00:00.000Z", "")}` : "";
  const signer = signedBy && signedBy !== by ? ` (signed by ${signedBy})` : "";
  return `${verb} by ${by}${signer} on ${at.slice(0, 10)}${lapse}: ${reason}`;
}
