import { isAtLeast } from "../../debate/state/issue.ts";
import { MODES } from "../../debate/state/session.ts";
import type { Policy } from "../../debate/views/gate_view.ts";

/** Where the flags and the team's settings both speak, the stricter wins. Where neither does, the default. */
export function policyOf(flags: Partial<Policy>, settings: Partial<Policy>): Policy {
  const severities = [flags.failOn, settings.failOn].filter((severity) => severity !== undefined);
  return {
    failOn: severities.find((one) => severities.every((other) => isAtLeast(other, one))) ?? "HIGH",
    minMode: MODES.findLast((mode) => mode === flags.minMode || mode === settings.minMode) ?? "fast-track",
    minTier: flags.minTier ?? "exhaustive",
    strict: flags.strict === true || settings.strict === true,
  };
}
