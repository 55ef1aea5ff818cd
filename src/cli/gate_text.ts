// The gate's ruling for a terminal or a log.
import { listSome, oneLine, plural } from "../base/text.ts";
import { describeDecision, describeFinding, type GateRequest, type GateResult, subjectOf } from "../gate/run_gate.ts";
import type { Host } from "./command.ts";
import { paint } from "./paint.ts";

type View = GateResult["view"];

const HEADINGS = [
  { colour: "green", text: "Gate passed" },
  { colour: "red", text: "Gate failed" },
  { colour: "yellow", text: "Gate closed: no review vouches for this code" },
] as const;

export function gateText(result: GateResult, request: GateRequest, host: Host): string {
  const { view } = result;
  const { colour, text } = HEADINGS[view.exitCode];
  const reasons = view.exitCode === 0 ? [whyPassed(result, request)] : view.reasons.map(({ message }) => message);
  const details = [...letThrough(view), ...contextOf(view)];
  if (view.next) details.push(`Next: ${view.next}`);
  if (host.isInteractive) details.push(...choicesOfPeople(view));
  const lines = [
    `${paint(host, colour, text)} (exit ${view.exitCode})`,
    ...reasons.map((reason) => `  - ${oneLine(reason)}`),
    "",
    ...view.warnings.map(({ message }) => `${paint(host, "yellow", "Warning:")} ${oneLine(message)}`),
    ...details.map(oneLine),
  ];
  return `${lines.join("\n")}\n`;
}

function whyPassed({ view, review }: GateResult, { content }: GateRequest): string {
  const { failOn } = view.policy!;
  const isWaived = view.decisions.some(({ waiver }) => waiver);
  if (isWaived) return "A person has waived the review of this content. No finding that counts stands on it.";
  if (!review) return view.due!.length > 0 ? "No changed file needs a review." : "Nothing needs reading.";
  const own = review.base ? "the changes in its target" : "its target";
  const covered = view.base ? `the ${plural(view.due!.length, "changed file")}` : own;
  let where = "as the code is now";
  if (content) where = "commit" in content ? `as committed in ${content.commit}` : "as staged";
  const severe = failOn === "CRITICAL" ? failOn : `${failOn} or worse`;
  return `The review converged and covers ${covered} ${where}. No finding that counts is ${severe}.`;
}

/** What would have closed the gate, had nobody ruled otherwise. */
function letThrough({ findings, decisions }: View): string[] {
  const lines: string[] = [];
  for (const finding of findings) {
    const { excuse, decision } = finding;
    if (decision) lines.push(`Decided: ${describeFinding(finding)}. ${describeDecision(decision)}`);
    if (excuse === "accepted-risk") lines.push(`Accepted in .elenchus.json: ${describeFinding(finding)}.`);
    if (excuse === "pre-existing") lines.push(`Pre-existing: ${describeFinding(finding)}.`);
    if (excuse === "later") lines.push(`Confirmed after this review: ${describeFinding(finding)}.`);
  }
  for (const decision of decisions) {
    if (!decision.fingerprint) lines.push(`Decided: ${subjectOf(decision)}. ${describeDecision(decision)}`);
  }
  return lines;
}

function contextOf({ sessions: [main, ...others], base, exempt }: View): string[] {
  const lines: string[] = [];
  if (main) {
    const terms = [main.verdict ?? "unfinished", main.mode, main.tier, `target ${main.target}`];
    const source = main.signedBy ? `shared by ${main.signedBy}` : `in ${main.workspace}`;
    lines.push(`Session: ${main.sessionId} (${terms.join(", ")}) ${source}`);
  }
  const names = others.map(({ sessionId, signedBy }) => signedBy ? `${sessionId} (shared by ${signedBy})` : sessionId);
  if (others.length > 0) lines.push(`Together with: ${listSome(names)}`);
  if (base) lines.push(`Merge base: ${base.commit.slice(0, 12)}, with ${base.ref}`);
  if (exempt.length > 0) {
    lines.push(
      `Changed, and exempt from review: ${listSome(exempt.map(({ path, reason }) => `${path} (${reason})`), 20)}`,
    );
  }
  return lines;
}

/** Shown only on a terminal: an agent that reads the gate is not to be told how to overrule it. */
function choicesOfPeople({ findings, reasons, base }: View): string[] {
  const lines: string[] = [];
  if (findings.some(({ blocks }) => blocks)) {
    lines.push("To overrule a finding: `elenchus dismiss` or `elenchus accept`, with its fingerprint and --reason.");
  }
  if (base && reasons.some(({ code }) => ["NOT_REVIEWED", "EDITED", "NOT_ENDED"].includes(code))) {
    lines.push(`If no review can be had: \`elenchus waive --base ${base.ref} --reason TEXT\`.`);
  }
  if (reasons.some(({ code }) => ["EXEMPT", "MASKED", "UNREAD_SOURCE"].includes(code))) {
    lines.push("Once you have looked at a path: `elenchus accept PATH --reason TEXT`.");
  }
  return lines;
}
