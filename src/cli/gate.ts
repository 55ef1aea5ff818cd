import { listSome, oneLine, plural } from "../base/text.ts";
import { type GateRequest, type GateResult, POLICY_CHOICES, runGate } from "../gate/run_gate.ts";
import { type Command, type Host, usageError } from "./command.ts";
import { paint } from "./paint.ts";

const HEADINGS = [
  { colour: "green", text: "Gate passed" },
  { colour: "red", text: "Gate failed" },
  { colour: "yellow", text: "Gate closed: the review does not vouch for this code" },
] as const;

export const gate: Command = {
  name: "gate",
  summary: "Decide from the recorded review whether the code may merge",
  usage: "gate [ID] [--base REF] [--fail-on SEVERITY] [--min-mode MODE] [--min-tier TIER]",
  details: `ID is a session, by default the latest of this folder.

Exit 1  The review ended with FAIL, or has an open finding as severe as --fail-on. Or an earlier
        review confirmed such a finding, its code is the same, and nobody has dismissed it.
Exit 2  There is no review, or it is unfinished, not converged, below --min-mode or --min-tier,
        left source unread, or does not cover the code as it is now. Also any error of usage.
Exit 0  None of these.

The gate checks the record, not the reviewer's judgement. Whoever can write the data directory can forge it.`,
  options: {
    base: { value: "REF", help: "Require a review of every file changed since the merge base with REF" },
    "fail-on": { choices: POLICY_CHOICES.failOn, help: "The least severity that fails (default: HIGH)" },
    "min-mode": { choices: POLICY_CHOICES.minMode, help: "The weakest mode that will do (default: fast-track)" },
    "min-tier": { choices: POLICY_CHOICES.minTier, help: "The lowest tier that will do (default: exhaustive)" },
  },
  async run({ positionals, options }, host) {
    if (positionals.length > 1) throw usageError("gate takes one session id.", "To name a branch, write --base REF.");
    const failOn = (options["fail-on"] ?? "HIGH") as GateRequest["failOn"];
    const result = await runGate(host.services, {
      cwd: host.cwd,
      sessionId: positionals[0],
      baseRef: options.base as string | undefined,
      failOn,
      minMode: (options["min-mode"] ?? "fast-track") as GateRequest["minMode"],
      minTier: (options["min-tier"] ?? "exhaustive") as GateRequest["minTier"],
    }, host.work);
    host.out(explained(result, failOn, host));
    return result.exitCode;
  },
};

function explained(result: GateResult, failOn: string, host: Host): string {
  const { exitCode, flaws, gaps, later } = result;
  const { colour, text } = HEADINGS[exitCode];
  const reasons = exitCode === 0 ? [whyPassed(result, failOn)] : [...flaws, ...gaps].map(({ message }) => message);
  const lines = [
    `${paint(host, colour, text)} (exit ${exitCode})`,
    ...reasons.map((reason) => `  - ${oneLine(reason)}`),
    "",
    ...[
      ...later.map(({ message }) => `Confirmed after this review: ${message}`),
      ...contextOf(result),
      ...nextSteps(result),
    ]
      .map(oneLine),
  ];
  return `${lines.join("\n")}\n`;
}

function whyPassed({ base, due, session }: GateResult, failOn: string): string {
  const own = session.base?.kind === "git" ? `the changes since ${session.base.ref} in its target` : "its target";
  const covered = base ? `the ${plural(due.length, "changed file")}` : own;
  const severe = failOn === "CRITICAL" ? failOn : `${failOn} or worse`;
  return `The review converged and covers ${covered} as the code is now. No finding that counts is ${severe}.`;
}

function contextOf({ session, base, helpers, exempt }: GateResult): string[] {
  const { id, workspace, target, ended, settings, plan } = session;
  const terms = [ended?.verdict ?? "unfinished", settings.mode, plan.tier ?? "exhaustive", `target ${target}`];
  return [
    `Session: ${id} (${terms.join(", ")}) in ${workspace}`,
    ...(helpers.length > 0 ? [`Together with: ${listSome(helpers.map(({ id }) => id))}`] : []),
    ...(base?.kind === "git" ? [`Merge base: ${base.commit.slice(0, 12)}, with ${base.ref}`] : []),
    ...(exempt.length > 0
      ? [`Changed, and exempt from review: ${listSome(exempt.map(({ path, reason }) => `${path} (${reason})`), 20)}`]
      : []),
  ];
}

function nextSteps({ exitCode, flaws, gaps, session }: GateResult): string[] {
  const has = (...codes: string[]) => [...flaws, ...gaps].some(({ code }) => codes.includes(code));
  if (exitCode === 0) return [];
  if (exitCode === 1) {
    return [
      `Next: fix the code and re-verify the session that holds each finding, or list its fingerprint under "accepted" ` +
      `in .elenchus.json on the base branch and review again. \`elenchus report ${session.id}\` shows the debate.`,
    ];
  }
  if (has("UNREADABLE")) {
    return ["Next: restore that session, or delete its folder under sessions/ in the data directory."];
  }
  if (has("NOT_ENDED")) return ["Next: finish the review, and call elenchus_end_session."];
  if (has("UNREAD_SOURCE")) {
    return ["Next: make that source readable or exclude it in .elenchus.json, and review again."];
  }
  return [`Next: run the verify prompt again${has("MODE", "TIER") ? ", in that mode and tier or better" : ""}.`];
}
