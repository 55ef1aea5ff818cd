// What a brief says of the questions, and what each of several readers is to look at first.
import { takeBytes } from "../base/short_list.ts";
import { clip, fenced, oneLine } from "../base/text.ts";
import { unanswered } from "../debate/progress/duties.ts";
import type { Role } from "../debate/state/issue.ts";
import { formatLocation } from "../debate/state/location.ts";
import type { Answer } from "../debate/state/question.ts";
import type { Session } from "../debate/state/session.ts";

const HOW_TO_ANSWER = `## Questions
Answer each question in answers, with its id and a reason. MET needs location and evidence of the code that meets it. \
UNMET says what is missing, may cite code, and is the finding: raise no other for it. Search before you say so: what is asked may have \
been there already. NOT_APPLICABLE is only for a rule (R1, …) that this change does not touch.`;

const HOW_TO_OVERTURN = `## Answers
If the cited code does not bear an answer out, send that id in answers as UNMET, with a reason.`;

/** Every reader looks for everything. These only make them differ in what they would miss. */
const EMPHASES = [
  "Read as the author's colleague: does each function do what its name, its callers and its tests expect?",
  "You read from the other end, callers and tests first. Think of hostile or unusual input, and of what the change " +
  "should have touched and did not.",
  "You start in the middle. Think as an operator: failure halfway, retries, two calls at once, old data, limits and cleanup.",
];

const REASON_CHARS = 300;

export function emphasisOf(reader: number): string {
  return EMPHASES[reader - 1];
}

/** One section, or none. `areListed`: the reply that holds the brief has the questions themselves. */
export function questionsFor(session: Session, role: Role, maxBytes: number, areListed = false): string[] {
  const lines = role === "critic" ? answersToTest(session) : questionsToAnswer(session);
  if (lines.length === 0) return [];
  if (areListed) return [HOW_TO_ANSWER];
  const shown = takeBytes(lines, maxBytes);
  const section = [role === "critic" ? HOW_TO_OVERTURN : HOW_TO_ANSWER, fenced(shown.join("\n"))];
  if (shown.length < lines.length) {
    const more = role === "critic" ? "The report has them all." : "Answer these, and the next brief has the rest.";
    section.push(`${lines.length - shown.length} more did not fit. ${more}`);
  }
  return [section.join("\n")];
}

function questionsToAnswer(session: Session): string[] {
  return unanswered(session).map(({ id, text, rulesFile }) => `${id}${rulesFile ? ` (${rulesFile})` : ""}: ${text}`);
}

/** An UNMET is among the claims, and an answer that was kept has had its Critic. */
function answersToTest({ answers, questions }: Session): string[] {
  const fresh = answers.filter(({ answer, keptFrom }) => answer !== "UNMET" && !keptFrom);
  return fresh.map((answer) => lineOf(answer, questions.find(({ id }) => id === answer.questionId)!.text));
}

function lineOf({ questionId, answer, reason, citation }: Answer, text: string): string {
  const said = oneLine(`${answer}${citation ? ` at ${formatLocation(citation)}` : ""}. ${clip(reason, REASON_CHARS)}`);
  const code = citation?.code.slice(0, 6).map((line) => `\n    ${line}`).join("") ?? "";
  return `${questionId}: ${text}\n  ${said}${code}`;
}
