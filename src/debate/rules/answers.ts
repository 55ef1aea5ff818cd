// What an answer to a question does. UNMET is a finding like any other, and only its judge closes it.
import { hashOf } from "../../base/hash.ts";
import { listSome } from "../../base/text.ts";
import type { Citation } from "../state/citation.ts";
import type { Draft } from "../state/draft.ts";
import { isOpen, type Issue, type Role } from "../state/issue.ts";
import { findingsOn, keyOf, noLine, type Question } from "../state/question.ts";
import type { Session } from "../state/session.ts";
import { IssueIds, newIssue } from "./new_issue.ts";
import {
  type AnswerItem,
  type Checked,
  holds,
  offeredCitation,
  Rejected,
  requiredCitation,
  requiredReason,
} from "./submission.ts";

/** Returns the finding that it raised, if it did. */
export function answer(draft: Draft, role: Role, item: Checked<AnswerItem>): Issue | undefined {
  const question = questionNamed(draft.session, item.id);
  const open = findingsOn(draft.session, question).filter(isOpen);
  if (item.answer === "UNMET") return answerUnmet(draft, role, { question, open }, item);
  if (role === "critic") {
    throw new Rejected("The Critic answers only UNMET, to overturn an answer. It rules on a finding in verdicts.");
  }
  if (item.answer === "NOT_APPLICABLE" && !question.rulesFile) {
    throw new Rejected(`${question.id} is a criterion of this change, so it applies. Answer MET or UNMET.`);
  }
  // The closure of a finding rests on code, so that it lapses when that code goes.
  const needsCode = item.answer === "MET" || open.length > 0;
  const found = needsCode ? requiredCitation(item, `${item.answer} on ${question.id}`) : offeredCitation(item);
  const reason = item.answer === "MET" ? item.reason ?? "" : requiredReason(item, item.answer, "why it does not apply");
  const citation = found?.citation;
  draft.record({ type: "answered", answer: { questionId: question.id, answer: item.answer, reason, citation } });
  for (const issue of open) {
    const fix = { ...issue.fix, description: reason, files: [citation!.path] };
    draft.move(issue, { action: "FIX", by: role, reason, citation }, { fix });
  }
}

function answerUnmet(
  draft: Draft,
  role: Role,
  { question, open: [known] }: { question: Question; open: Issue[] },
  item: Checked<AnswerItem>,
): Issue | undefined {
  const reason = requiredReason(item, "UNMET", "what is missing");
  // It needs no citation, so a bad one does not sink it.
  const citation = holds(item.checked) ? item.checked.citation : undefined;
  const issue = known ?? unmetFinding(draft, role, question, { reason, citation });
  if (!known) draft.record({ type: "raised", issue });
  if (known && citation) draft.record({ type: "issueChanged", id: known.id, set: { via: [citation] } });
  if (known?.fix) draft.record({ type: "issueChanged", id: known.id, set: { fix: null, unfixedAt: draft.at } });
  draft.record({ type: "answered", answer: { questionId: question.id, answer: "UNMET", reason, issueId: issue.id } });
  return known ? undefined : issue;
}

function unmetFinding(
  draft: Draft,
  role: Role,
  question: Question,
  { reason, citation }: { reason: string; citation?: Citation },
): Issue {
  const { text, rulesFile } = question;
  const claim = {
    id: new IssueIds(draft.session).take("CORRECTNESS"),
    category: "CORRECTNESS",
    severity: "HIGH",
    summary: `Not met: ${text}`,
    description: reason,
    raisedBy: role,
  } as const;
  // A rule is asked of every change, and accepting this one's answer must say nothing of the next.
  const fingerprint = hashOf([keyOf(question), draft.session.id, claim.id].join("\n")).slice(0, 16);
  const found = { citation: noLine(question), anchor: "", fingerprint };
  const issue = newIssue(draft, claim, found, { action: "RAISE", by: role, reason: "" });
  return { ...issue, question: { text, rulesFile }, via: citation && [citation] };
}

function questionNamed({ questions }: Session, id: string): Question {
  const question = questions.find((known) => known.id === id.trim().toUpperCase());
  if (question) return question;
  const known = questions.length > 0 ? `The ids are ${listSome(questions.map(({ id }) => id))}.` : "None was asked.";
  throw new Rejected(`There is no question ${id}. ${known}`);
}
