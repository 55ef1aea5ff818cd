// What a review is asked: a ticket's criteria and the checkboxes of REVIEW.md are both questions.
import { hashOf } from "../../base/hash.ts";
import { oneLine } from "../../base/text.ts";
import { MASK } from "../../secrets/values.ts";
import type { Citation } from "./citation.ts";
import { isOpen, type Issue, lastStep } from "./issue.ts";
import type { Debate } from "./debate.ts";

export const ANSWERS = ["MET", "UNMET", "NOT_APPLICABLE"] as const;

export interface Question {
  id: string;
  text: string;
  /** The REVIEW.md that asks it. Absent for a criterion. */
  rulesFile?: string;
}

export interface Answer {
  questionId: string;
  answer: typeof ANSWERS[number];
  reason: string;
  /** Follows the code as the file changes. When that code changes, the answer lapses. */
  citation?: Citation;
  /** Of UNMET: the finding that it became. */
  issueId?: string;
  reader?: number;
  /** The earlier session that gave it. */
  keptFrom?: string;
}

/** The same for the same question in any review, whatever its id there. */
export function keyOf({ text, rulesFile = "" }: Omit<Question, "id">): string {
  return hashOf(["question", rulesFile, text.toLowerCase().replace(/\s+/g, " ").trim()].join("\n")).slice(0, 16);
}

/** Whoever passed the criterion on may have dropped its markup, and the record has masked its secrets. */
export function isAskedAs(question: Question, criterion: string): boolean {
  const bare = (text: string) => oneLine(text).toLowerCase().replace(/[\s`*_;'"]|(?<!\d)[.,:]|[.,:](?!\d)/g, "");
  const [wanted, parts] = [bare(criterion), question.text.split(MASK).map(bare)];
  if (parts.length === 1) return wanted === parts[0];
  return wanted.startsWith(parts[0]) && parts.every((part) => wanted.includes(part)) && wanted.endsWith(parts.at(-1)!);
}

/** Stands where a finding would cite code: an unmet question is about the change as a whole. */
export function noLine(question: Question): Citation {
  return { path: "", startLine: 0, endLine: 0, hash: "", code: [], digest: keyOf(question) };
}

/** The findings that say that the question is unmet. */
export function findingsOn({ issues }: Debate, question: Question): Issue[] {
  const key = keyOf(question);
  return [...issues.values()].filter((issue) => issue.question && issue.citation.digest === key);
}

/** Where the question stands after the debate. One reader's UNMET outweighs another's MET until it is refuted. */
export function answerTo(debate: Debate, question: Question): Answer | undefined {
  const given: Answer[] = [];
  for (const answer of debate.answers) {
    const standing = answer.questionId === question.id && afterDebate(debate, answer);
    if (standing) given.push(standing);
  }
  const open = findingsOn(debate, question).find(isOpen);
  const unmet = given.findLast(({ answer }) => answer === "UNMET");
  if (unmet || !open || given.length === 0) return unmet ?? given.at(-1);
  // It is said to be met now, and the Critic has yet to agree, or did not.
  return { questionId: question.id, answer: "UNMET", reason: open.description, issueId: open.id };
}

/** An UNMET that was refuted or fixed is met, and one that was withdrawn is no answer. */
function afterDebate({ issues }: Debate, answer: Answer): Answer | undefined {
  let issue = answer.issueId === undefined ? undefined : issues.get(answer.issueId);
  while (issue?.mergedInto) issue = issues.get(issue.mergedInto);
  if (issue?.withdrawn) return undefined;
  if (!issue || (issue.status !== "DISMISSED" && issue.status !== "RESOLVED")) return answer;
  const step = lastStep(issue, issue.status === "DISMISSED" ? "INVALID" : "FIX");
  return { ...answer, answer: "MET", reason: step?.reason ?? "", citation: step?.citation };
}
