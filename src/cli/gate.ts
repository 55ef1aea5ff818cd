import { jsonText } from "../base/json.ts";
import { Refusal } from "../base/refusal.ts";
import { type GateRequest, POLICY_CHOICES, refusedView, runGate } from "../gate/run_gate.ts";
import { withoutCredentials } from "../secrets/published.ts";
import { type Arguments, type Command, type Option, usageError } from "./command.ts";
import { gateText } from "./gate_text.ts";

export const GATE_OPTIONS: Record<string, Option> = {
  base: { value: "REF", help: "Judge every file changed since the merge base with REF; auto is the default branch" },
  commit: { value: "REF", help: "Judge that commit instead of the disk" },
  staged: { help: "Judge the index instead of the disk" },
  "fail-on": { choices: POLICY_CHOICES.failOn, help: "The least severity that fails (default: HIGH)" },
  "min-mode": { choices: POLICY_CHOICES.minMode, help: "The weakest mode that will do (default: fast-track)" },
  "min-tier": { choices: POLICY_CHOICES.minTier, help: "The lowest tier that will do (default: exhaustive)" },
  strict: { help: "Also exit 2 for exempt paths and masked lines" },
  criteria: { value: "TEXT", repeats: true, help: "Also exit 2 unless a review has answered this; may be repeated" },
  unseal: { help: "Show the findings of readers, though another has yet to speak" },
};

export const gate: Command = {
  summary: "Decide from the recorded reviews whether the code may merge",
  usage: "gate [ID] [--base REF] [--commit REF | --staged] [--strict] [--json] [--fail-on SEVERITY] ...",
  details: `With --base and no ID, the change is judged by whichever reviews cover it, in any worktree.
With neither, a branch that differs from the default one is judged against that.
Otherwise one session is judged: ID, or the latest of this folder.

Exit 1  The review ended with FAIL, or a finding as severe as --fail-on stands on this code.
Exit 2  There is no review, or it is unfinished, not converged, below --min-mode or --min-tier,
        left source unread, or does not cover the code as it is now. A fix is unchecked or
        uncommitted. Also any error of usage.
Exit 0  None of these.

.elenchus.json at the tip of REF may set failOn, minMode and strict. The stricter of flag and file wins.
The gate checks the record, not the reviewer's judgement. Whoever can write the data directory can forge it.`,
  options: { ...GATE_OPTIONS, json: { help: "Print the ruling as JSON, with no list cut" } },
  async run(args, host) {
    try {
      const request = gateRequestOf(args, host.cwd);
      const ruling = await runGate(host.services, request, host.work);
      // A log of CI is as public as a comment.
      const result = { ...ruling, view: withoutCredentials(ruling.view) };
      host.out(args.options.json ? jsonText(result.view) : gateText(result, request, host));
      return result.view.exitCode;
    } catch (error) {
      if (args.options.json && error instanceof Refusal) host.out(jsonText(refusedView(error)));
      throw error;
    }
  },
};

export function gateRequestOf({ positionals, options }: Arguments, cwd: string): GateRequest {
  if (positionals.length > 1) throw usageError("gate takes one session id.", "To name a branch, write --base REF.");
  if (options.commit && options.staged) {
    throw usageError("--commit and --staged name different content.", "Give one of them.");
  }
  const request: GateRequest = {
    cwd,
    sessionId: positionals[0],
    baseRef: options.base as string | undefined,
    failOn: options["fail-on"] as GateRequest["failOn"],
    minMode: options["min-mode"] as GateRequest["minMode"],
    minTier: options["min-tier"] as GateRequest["minTier"],
    strict: options.strict === true,
    criteria: options.criteria as string[] | undefined,
    unseal: options.unseal === true,
  };
  if (options.commit) request.content = { commit: String(options.commit) };
  if (options.staged) request.content = { staged: true };
  return request;
}
