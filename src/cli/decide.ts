// accept, dismiss, waive and reopen.
import { MAX_DECISION_CHARS } from "../base/limits.ts";
import { clip, oneLine } from "../base/text.ts";
import { decide, gitUserName, waiveChange } from "../gate/people.ts";
import { type ReviewedFolder, reviewedFolder } from "../gate/reviewed_folder.ts";
import { comparisonOf, describeDecision, type GateRequest, subjectOf } from "../gate/run_gate.ts";
import { decisionWarnings } from "../gate/team_warnings.ts";
import { maskSecrets } from "../secrets/mask.ts";
import { type Arguments, type Command, type Host, type Option, usageError } from "./command.ts";
import { GATE_OPTIONS, gateRequestOf } from "./gate.ts";

type DecisionNote = Parameters<typeof decide>[2];

const DETAILS = `FINDING is an id of this branch's latest review, or a fingerprint. \`elenchus findings\` lists both.
The decision holds in every worktree of the repository, and reports and the gate name it. It covers no
severity above today's, and lapses at --until or when the finding's code changes in more than layout.

This command is for people. Whoever has a shell can run it, so give a reviewing agent none.`;

const CODE_CHANGED = `This branch has changed the finding's code, and no Critic has checked how.
The decision is on the code as it is now.
`;

/** A day, or a day and a time. With no offset it is UTC, so that every machine agrees on when it is. */
const DATE = /^(\d{4}-\d{2}-\d{2})(?:[T ](\d{2}:\d{2}(?::\d{2}(?:\.\d+)?)?)(Z|[+-]\d{2}:?\d{2})?)?$/;

const NOTE_OPTIONS: Record<string, Option> = {
  reason: { value: "TEXT", help: "Why. It is required" },
  until: { value: "DATE", help: "When the decision lapses, such as 2030-01-31 (at 00:00 UTC)" },
  by: { value: "NAME", help: "Who decides. On a terminal the default is git's user.name; elsewhere it is required" },
};

export const accept = decisionCommand(
  "accept",
  "FINDING|PATH",
  "Take the risk of a finding, or of a path that no review can read",
);
export const dismiss = decisionCommand("dismiss", "FINDING", "Rule a finding a false alarm");
export const reopen = decisionCommand(
  "reopen",
  "FINDING|PATH|WAIVER",
  "Take a decision back, so that its finding counts again",
);

export const waive: Command = {
  summary: "Let exactly this change merge unreviewed, as in an outage",
  usage: "waive --base REF --reason TEXT [--commit REF | --staged] [--until DATE] [--by NAME]",
  details: `It holds while every changed file is as it is now, here and in the base. It settles no finding.
\`elenchus reopen ID\` takes it back, and \`elenchus share\` passes it on.

This command is for people. Whoever has a shell can run it, so give a reviewing agent none.`,
  options: {
    ...NOTE_OPTIONS,
    base: { value: "REF", help: "The branch that this one merges into. It is required; auto is the default branch" },
    commit: { ...GATE_OPTIONS.commit, help: "Waive that commit instead of the disk" },
    staged: { help: "Waive the index instead of the disk" },
  },
  async run(args, host) {
    if (args.positionals.length > 0 || !args.options.base) {
      throw usageError("waive takes --base, and no argument.", "Write `elenchus waive --base REF --reason TEXT`.");
    }
    const { baseRef, content } = gateRequestOf(args, host.cwd);
    const { folder, note } = await noteFrom("waive", args, host);
    const { decision, left } = await waiveChange(folder, { baseRef: baseRef!, content }, note);
    host.out(`${oneLine(subjectOf(decision))}\n${oneLine(describeDecision(decision))}\n`);
    for (const reason of left) host.out(`This still closes the gate: ${oneLine(reason)}\n`);
    await warnIfLocal(folder, { baseRef, content }, host);
    return 0;
  },
};

function decisionCommand(kind: "accept" | "dismiss" | "reopen", subject: string, summary: string): Command {
  const usage = `${kind} ${subject} --reason TEXT [--until DATE] [--by NAME]`;
  return {
    summary,
    usage,
    details: DETAILS,
    options: {
      ...NOTE_OPTIONS,
      base: { value: "REF", help: "The branch that this one merges into (default: that of its latest review)" },
    },
    async run(args, host) {
      if (args.positionals.length !== 1) {
        throw usageError(`${kind} takes one finding.`, `Write \`elenchus ${usage}\`, with the reason in quotes.`);
      }
      const { folder, note } = await noteFrom(kind, args, host);
      const naming = { word: args.positionals[0], cwd: host.cwd, baseRef: args.options.base as string | undefined };
      const { decision, isCodeChanged } = await decide(folder, naming, note);
      host.out(`${oneLine(subjectOf(decision))}\n${oneLine(describeDecision(decision))}\n`);
      if (isCodeChanged) host.out(CODE_CHANGED);
      await warnIfLocal(folder, naming, host);
      return 0;
    },
  };
}

async function warnIfLocal(
  folder: ReviewedFolder,
  request: Pick<GateRequest, "baseRef" | "content">,
  host: Host,
): Promise<void> {
  const { base } = await comparisonOf(folder, request);
  for (const { message } of await decisionWarnings(folder, base)) host.err(`Warning: ${message}\n`);
}

async function noteFrom(
  kind: DecisionNote["kind"],
  { options }: Arguments,
  { services, cwd, work, isInteractive }: Host,
): Promise<{ folder: ReviewedFolder; note: DecisionNote }> {
  const { reason, by, until } = options as Record<string, string | undefined>;
  const at = new Date().toISOString();
  const terms = { kind, at, reason: requiredText("reason", reason, "Say why"), until: until && lapseOf(until, at) };
  const folder = await reviewedFolder(services, cwd, work);
  const name = by ?? (isInteractive ? gitUserName(folder) : undefined);
  return { folder, note: { ...terms, by: requiredText("by", name, "Say who decides") } };
}

function requiredText(flag: string, text: string | undefined, remedy: string): string {
  if (!text?.trim()) throw usageError(`A decision needs --${flag}.`, `${remedy}, with --${flag} "…".`);
  if (text.length > MAX_DECISION_CHARS) {
    throw usageError(`--${flag} has ${text.length} characters, and takes ${MAX_DECISION_CHARS}.`, "Shorten it.");
  }
  return maskSecrets(text.trim());
}

function lapseOf(written: string, now: string): string {
  const [, day, time = "00:00", offset = "Z"] = DATE.exec(written.trim()) ?? [];
  const lapse = new Date(`${day}T${time}${offset}`);
  // A day such as 30 February would be read as one in March.
  const isReal = !Number.isNaN(lapse.getTime()) && new Date(day).toISOString().startsWith(day);
  if (!isReal) {
    throw usageError(
      `"${oneLine(clip(written, 60))}" is not a date.`,
      "Write --until as 2030-01-31, or 2030-01-31T17:00Z.",
    );
  }
  if (lapse.toISOString() <= now) {
    throw usageError(`--until ${written} has passed, so the decision would never hold.`, "Give a later date, or none.");
  }
  return lapse.toISOString();
}
