import { jsonText } from "../base/json.ts";
import { clip, oneLine, plural } from "../base/text.ts";
import { type Standing, whatStands } from "../gate/people.ts";
import { reviewedFolder } from "../gate/reviewed_folder.ts";
import { describeDecision, subjectOf } from "../gate/run_gate.ts";
import { SEALED } from "../gate/sealed.ts";
import { withoutCredentials } from "../secrets/published.ts";
import { type Command, type Host, usageError } from "./command.ts";
import { paint } from "./paint.ts";

type Finding = Standing["findings"][number];

const EXCUSES: Record<NonNullable<Finding["excuse"]>, string> = {
  "decided": "decided",
  "accepted-risk": "accepted in .elenchus.json",
  "pre-existing": "pre-existing",
  "minor": "minor",
  "below-fail-on": "below the gate's severity",
  "code-changed": "its code changed, and no Critic has checked the fix",
  "later": "found after the latest review",
};

const INDENT = " ".repeat("CRITICAL  ".length);

export const findings: Command = {
  summary: "List the findings that stand on this branch",
  usage: "findings [--base REF] [--all] [--json]",
  details: "It lists what every review of this repository holds against the code on disk, worst first, with the\n" +
    "decisions that people made. The exit code is 0: `elenchus gate` is the command that fails a build.",
  options: {
    base: { value: "REF", help: "The branch that this one merges into (default: that of its latest review)" },
    all: { help: "In files that the change leaves alone, look for the findings of every review and not of the latest" },
    json: { help: "Print the list as JSON" },
  },
  async run({ positionals, options }, host) {
    if (positionals.length > 0) {
      throw usageError("findings takes no argument.", "`elenchus report ID` shows one review.");
    }
    const folder = await reviewedFolder(host.services, host.cwd, host.work);
    const standing = withoutCredentials(
      await whatStands(folder, options.base as string | undefined, options.all === true),
    );
    host.out(options.json ? jsonText(standing) : asText(standing, host));
    return 0;
  },
};

function asText({ findings, decisions, notes }: Standing, host: Host): string {
  const paragraphs = findings.map((finding) => findingAsText(finding, host));
  for (const decision of decisions) {
    if (decision.fingerprint) continue;
    paragraphs.push(`${oneLine(subjectOf(decision))}\n${INDENT}${oneLine(describeDecision(decision))}`);
  }
  const blocking = findings.filter(({ blocks }) => blocks).length;
  const total = findings.length === 0
    ? "No finding stands on this code."
    : `${plural(findings.length, "finding")}, of which ${blocking} ${blocking === 1 ? "blocks" : "block"} the gate.`;
  const isCounted = findings.length > 0 || !notes.includes(SEALED.message);
  paragraphs.push([...isCounted ? [total] : [], ...notes.map(oneLine)].join("\n"));
  return `${paragraphs.join("\n\n")}\n`;
}

function findingAsText(finding: Finding, host: Host): string {
  const { severity, id, location, summary, fingerprint, sessionId, excuse, decision } = finding;
  const state = excuse ? EXCUSES[excuse] : paint(host, "red", "blocks");
  let ruling = finding.confirmed ? "confirmed" : "not ruled on";
  if (finding.unproven) ruling = "unproven";
  const details = [clip(summary, 400), `${fingerprint}, ${ruling} in ${finding.confirmedIn ?? sessionId}`];
  if (decision) details.push(describeDecision(decision));
  const heading = `${severity.padEnd(INDENT.length)}${oneLine(id)}  ${oneLine(location)}  ${state}`;
  return [heading, ...details.map((line) => INDENT + oneLine(line))].join("\n");
}
