// A claim as its judge sees it: all that has been said of it, bar the raiser's description, grade and suggestion.
import { clip, listSome, oneLine } from "../base/text.ts";
import {
  awaitsConcession,
  hasPendingFix,
  type Impact,
  type Issue,
  judgeOf,
  lastStep,
  type Transition,
} from "../debate/state/issue.ts";
import { formatLocation, type Location } from "../debate/state/location.ts";
import { quoted } from "./quoted.ts";

const MAX_RULE_CHARS = 160;
const LISTED_USES = 4;

/** The steps that a brief repeats, each with the code that it cites. */
export function argumentsOn(issue: Issue): { label: string; step: Transition }[] {
  const said = [
    { label: "It was ruled INVALID", step: lastStep(issue, "INVALID") },
    { label: "The rebuttal", step: lastStep(issue, "REBUT") },
  ];
  if (issue.proposedSeverity) {
    const label = `An evaluation proposes the grade ${issue.proposedSeverity.toLowerCase()}. To agree, give your ` +
      "ruling that severity and your own citation; without them the grade stands. Its reason";
    said.push({ label, step: lastStep(issue, "PROPOSE") });
  }
  if (awaitsConcession(issue)) {
    const label = `The ${judgeOf(issue)} upholds it, and finds it older than the change (CONCEDE that, or REBUT)`;
    said.push({ label, step: issue.transitions.findLast(({ action }) => action === issue.criticVerdict) });
  }
  return said.flatMap(({ label, step }) => step ? [{ label, step }] : []);
}

/** A text is cut only where one claim would otherwise not fit in `room`, the bytes that a page has for claims. */
export function claimText(issue: Issue, room: number, via: readonly Location[] = issue.via ?? []): string {
  const { id, category, citation, status, trigger, precedent, fix } = issue;
  const share = (part: number) => Math.floor(room / part);
  const heading = oneLine(`### ${id}: ${category} at ${formatLocation(citation)}`);
  const parts = [quoted(status === "RAISED" ? heading : `${heading}, ${status}`, wordsOf(issue), share(2))];
  if (trigger) parts.push(quoted("Trigger:", trigger, share(5)));
  if (issue.question) parts.push(quoted("What is said to be missing:", issue.description, share(5)));
  if (via.length > 0) parts.push(oneLine(`It rests on: ${via.map(formatLocation).join(", ")}`));
  if (issue.impact && !fix) parts.push(...usersOf(issue.impact));
  if (issue.preExistingClaimed) parts.push(`The ${issue.raisedBy} says that the flaw was there before the change.`);
  if (precedent) {
    const label = `Session ${precedent.sessionId} dismissed this on the same code, citing ` +
      `${formatLocation(precedent.refutation)}:`;
    parts.push(quoted(oneLine(label), precedent.reason, share(12)));
  }
  for (const { label, step } of argumentsOn(issue)) {
    const citing = step.citation ? `, citing ${formatLocation(step.citation)}` : "";
    parts.push(quoted(oneLine(`${label}${citing}:`), step.reason, share(12)));
  }
  if (fix && hasPendingFix(issue)) {
    const label = oneLine(`A fix is pending in ${listSome(fix.files)}, for the Critic to check:`);
    parts.push(quoted(label, fix.description ?? "The cited code changed on disk.", share(12)));
    if (fix.before) parts.push(oneLine(`Before the change, the claim was about ${formatLocation(fix.before)}.`));
  }
  return parts.join("\n");
}

/** Said even where there is none, so that the judge need not search to be sure. */
function usersOf({ definition, callers, totalCallers = 0, tests, caveat }: Impact): string[] {
  if (!definition || !callers) return [];
  const places = callers.slice(0, LISTED_USES).map(({ path, line }) => `${path}:${line}`);
  if (totalCallers > places.length) places.push(`${totalCallers - places.length} more`);
  const reached = tests.length > 0 ? ` Tests that reach it: ${listSome(tests, 2)}.` : "";
  return [
    oneLine(`Uses of ${definition} outside tests: ${places.join(", ") || "none found"}.${reached} ${caveat ?? ""}`)
      .trim(),
  ];
}

/** A rule's description and level are no reasoning about this code, so the judge of a tool's result sees them. */
function wordsOf({ source, summary, description, severity }: Issue): string {
  if (!source) return summary;
  const meaning = description && !summary.includes(description) ? ` (${clip(description, MAX_RULE_CHARS)})` : "";
  return `${source.tool}, ${source.rule}${meaning}, ${severity.toLowerCase()}: ${summary}`;
}
