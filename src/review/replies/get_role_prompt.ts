// Gives a role its brief for one session, and sets the rules that the roles are held to.
import { briefFor } from "../../briefs/brief.ts";
import { ANSWER_SHAPES, answerAs } from "../../briefs/evaluations.ts";
import { termsOf } from "../../briefs/terms.ts";
import type { Next } from "../../debate/progress/next.ts";
import { requireIssue } from "../../debate/rules/find_issue.ts";
import { otherRole, type Role } from "../../debate/state/issue.ts";
import type { RoleConfig } from "../../debate/state/session.ts";
import { excerptsFor } from "../evidence/excerpts.ts";
import type { Review } from "../review.ts";
import { backgroundOf } from "../scope/background.ts";

/** The rest of a brief is for the instructions and the claims. */
const TERMS_SHARE = 0.5;

export interface BriefReply extends Next {
  role: Role;
  sessionId: string;
  issueId?: string;
  /** Present when the brief is for an evaluation. */
  answerShape?: object;
}

export interface RoleConfigReply extends Next {
  success: true;
  config: RoleConfig;
}

export async function briefRole(
  review: Review,
  { role, issueId }: { role: Role; issueId?: string },
): Promise<{ json: BriefReply; texts: string[] }> {
  const { session } = review;
  const issue = issueId ? requireIssue(session, issueId) : undefined;
  const maxBytes = review.call.size.textBytes;
  const terms = termsOf(session, role, await backgroundOf(review), maxBytes * TERMS_SHARE);
  const brief = await briefFor(session, role, { terms, maxBytes }, (each) => excerptsFor(review, each), issue);
  const about = { role, sessionId: session.id, issueId: issue?.id };
  const { nextStep, next } = review.onward;
  if (issue && role === "critic" && nextStep === "evaluate" && session.settings.evaluations.includes("falsePositive")) {
    const answerShape = ANSWER_SHAPES.falsePositive;
    const submit =
      `Call elenchus_submit_llm_evaluation with evaluationType falsePositive, targetId ${issue.id} and your answer.`;
    return {
      json: { ...about, answerShape, nextStep, next: submit },
      texts: [brief, `This is an evaluation, not a round. ${answerAs(answerShape)}`],
    };
  }
  const preface = nextStep === otherRole(role) ? `The ${nextStep} is due first. ` : "";
  return { json: { ...about, nextStep, next: preface + next }, texts: [brief] };
}

export function configureRoles(review: Review, changes: Partial<RoleConfig>): RoleConfigReply {
  const current = review.session.roleConfig;
  const config = {
    strictMode: changes.strictMode ?? current.strictMode,
    minComplianceScore: changes.minComplianceScore ?? current.minComplianceScore,
    requireAlternation: changes.requireAlternation ?? current.requireAlternation,
  };
  review.draft.record({ type: "rolesConfigured", config });
  return { success: true, config, ...review.onward };
}
