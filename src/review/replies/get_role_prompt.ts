// Gives a role its brief for one session.
import { briefFor } from "../../briefs/brief.ts";
import { byPlace } from "../../briefs/claim_code.ts";
import { type ClaimPage, worstFirst } from "../../briefs/claim_page.ts";
import { checksOnlyFixes } from "../../briefs/critic.ts";
import { ANSWER_SHAPES, answerAs } from "../../briefs/evaluations.ts";
import { earlierFindingsOf } from "../../briefs/mentions.ts";
import { questionsFor } from "../../briefs/questions.ts";
import { termsOf } from "../../briefs/terms.ts";
import { issuesOwed } from "../../debate/progress/duties.ts";
import { type Next, nextOf, roundCall } from "../../debate/progress/next.ts";
import { requireIssue } from "../../debate/rules/find_issue.ts";
import { type Issue, otherRole, type Role } from "../../debate/state/issue.ts";
import type { Session } from "../../debate/state/session.ts";
import { withCallersToday } from "../evidence/finding_impact.ts";
import { ExhibitFinder } from "../evidence/exhibits.ts";
import { backgroundOf } from "../scope/background.ts";
import type { SessionCode } from "../session_code.ts";

/** The most of a brief that the terms may take. The rest is for the instructions and the claims. */
const TERMS_SHARE = { alone: 0.6, withClaims: 0.3 };
const QUESTIONS_SHARE = 0.2;

export interface BriefReply extends Next {
  role: Role;
  sessionId: string;
  issueId?: string;
  /** Present when not all the claims that await the role fit. */
  claims?: { shown: number; left: number };
  nextCursor?: string;
  /** Present when the brief is for an evaluation. */
  answerShape?: object;
}

interface BriefRequest {
  role: Role;
  issueId?: string;
  cursor?: string;
  /** The reply that this brief is part of has the questions already. */
  listsQuestions?: boolean;
}

export async function briefRole(
  code: SessionCode,
  { role, issueId, cursor, listsQuestions }: BriefRequest,
  maxBytes: number,
): Promise<{ json: BriefReply; texts: string[] }> {
  const { session } = code;
  const issue = issueId ? requireIssue(session, issueId) : undefined;
  const issues = await withCallersToday(code, issue ? [issue] : owedFrom(session, role, cursor));
  const share = issues.length > 0 ? TERMS_SHARE.withClaims : TERMS_SHARE.alone;
  const background = await backgroundOf(code);
  const isFixCheck = checksOnlyFixes(issues);
  const commitMessages = isFixCheck ? [] : background.commitMessages;
  const terms = termsOf(session, role, { ...background, commitMessages }, maxBytes * share);
  if (!issue && !isFixCheck) terms.push(...earlierFindingsOf(session));
  if (!issue) terms.push(...questionsFor(session, role, maxBytes * QUESTIONS_SHARE, listsQuestions));
  const finder = new ExhibitFinder(code);
  const request = { role, terms, issues, isNarrowed: issue !== undefined, maxBytes };
  const page = await briefFor(session, request, (each) => finder.exhibitsOf(each));

  const about = { role, sessionId: session.id, issueId: issue?.id };
  const { nextStep } = nextOf(code.session);
  if (issue && role === "critic" && nextStep === "evaluate" && session.settings.evaluations.includes("falsePositive")) {
    const answerShape = ANSWER_SHAPES.falsePositive;
    const next =
      `Call elenchus_submit_llm_evaluation with evaluationType falsePositive, targetId ${issue.id} and your answer.`;
    return {
      json: { ...about, answerShape, nextStep, next },
      texts: [page.text, `This is an evaluation, not a round. ${answerAs(answerShape)}`],
    };
  }
  const claims = page.rest.length > 0 ? { shown: page.shown.length, left: page.rest.length } : undefined;
  const next = afterBrief(session, role, page);
  return { json: { ...about, claims, nextCursor: page.rest[0]?.id, nextStep, next }, texts: [page.text] };
}

/** A cursor is the id of the first claim of a page. Once that claim is ruled on, the first page is the next one. */
function owedFrom(session: Session, role: Role, cursor: string | undefined): Issue[] {
  const owed = worstFirst(issuesOwed(session, role));
  return cursor ? owed.slice(Math.max(0, owed.indexOf(requireIssue(session, cursor)))) : owed;
}

/** Whoever holds the brief is not told again to hand over, or to fetch it. */
function afterBrief(session: Session, role: Role, { shown, rest }: ClaimPage): string {
  const onward = nextOf(session);
  if (onward.nextStep === otherRole(role)) return `The ${onward.nextStep} is due first. ${onward.next}`;
  if (onward.nextStep !== role) return onward.next;
  if (rest.length === 0) return `${roundCall(session, role)}.`;
  return `${roundCall(session, role, shown.toSorted(byPlace))}; then call elenchus_get_role_prompt again for the rest.`;
}
