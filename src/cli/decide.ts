// accept, dismiss and reopen.
import { MAX_DECISION_CHARS } from "../base/limits.ts";
import { clip, oneLine } from "../base/text.ts";
import { decide, gitUserName } from "../gate/people.ts";
import { reviewedFolder } from "../gate/reviewed_folder.ts";
import { describeDecision } from "../gate/run_gate.ts";
import { maskSecrets } from "../secrets/mask.ts";
import { type Command, usageError } from "./command.ts";

const DETAILS = `FINDING is an id of this branch's latest review, or a fingerprint. \`elenchus findings\` lists both.
The decision holds in every worktree of the repository, and reports and the gate name it. It covers no
severity above today's, and lapses at --until or when the finding's code changes in more than layout.

This command is for people. Whoever has a shell can run it, so give a reviewing agent none.`;

const CODE_CHANGED = `This branch has changed the finding's code, and no Critic has checked how.
The decision is on the code as it is now.
`;

/** A day, or a day and a time. With no offset it is UTC, so that every machine agrees on when it is. */
const DATE = /^(\d{4}-\d{2}-\d{2})(?:[T ](\d{2}:\d{2}(?::\d{2}(?:\.\d+)?)?)(Z|[+-]\d{2}:?\d{2})?)?$/;

export const accept = decisionCommand("accept", "Take the risk of a finding, or of a path that no review can read");
export const dismiss = decisionCommand("dismiss", "Rule a finding a false alarm");
export const reopen = decisionCommand("reopen", "Take a decision back, so that its finding counts again");

function decisionCommand(kind: "accept" | "dismiss" | "reopen", summary: string): Command {
  const usage = `${kind} ${kind === "dismiss" ? "FINDING" : "FINDING|PATH"} --reason TEXT [--until DATE] [--by NAME]`;
  return {
    name: kind,
    summary,
    usage,
    details: DETAILS,
    options: {
      reason: { value: "TEXT", help: "Why. It is required" },
      until: { value: "DATE", help: "When the decision lapses, such as 2030-01-31 (at 00:00 UTC)" },
      by: {
        value: "NAME",
        help: "Who decides. On a terminal the default is git's user.name; elsewhere it is required",
      },
      base: { value: "REF", help: "The branch that this one merges into (default: that of its latest review)" },
    },
    async run({ positionals, options }, { services, cwd, work, out, isInteractive }) {
      if (positionals.length !== 1) {
        throw usageError(`${kind} takes one finding.`, `Write \`elenchus ${usage}\`, with the reason in quotes.`);
      }
      const { reason, by, until, base: baseRef } = options as Record<string, string | undefined>;
      const at = new Date().toISOString();
      const terms = { kind, at, reason: requiredText("reason", reason, "Say why"), until: until && lapseOf(until, at) };
      const folder = await reviewedFolder(services, cwd, work);
      const name = by ?? (isInteractive ? gitUserName(folder) : undefined);
      const note = { ...terms, by: requiredText("by", name, "Say who decides") };
      const { decision, isCodeChanged } = await decide(folder, { word: positionals[0], cwd, baseRef }, note);
      const { path, severity, summary, fingerprint } = decision;
      const subject = path ?? `${severity} ${clip(summary!, 200)} (fingerprint ${fingerprint})`;
      out(`${oneLine(subject)}\n${oneLine(describeDecision(decision))}\n`);
      if (isCodeChanged) out(CODE_CHANGED);
      return 0;
    },
  };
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
