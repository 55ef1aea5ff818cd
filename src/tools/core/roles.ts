import * as z from "zod";
import { Refusal } from "../../base/refusal.ts";
import { briefFor } from "../../briefs/brief.ts";
import { ANSWER_SHAPES, answerAs } from "../../briefs/evaluations.ts";
import { INSTRUCTIONS } from "../../briefs/roles.ts";
import { complianceOf } from "../../debate/rules/compliance.ts";
import { type Issue, type Role, ROLES } from "../../debate/state/issue.ts";
import { nextOf } from "../../debate/progress/next.ts";
import { nextRole } from "../../debate/progress/turns.ts";
import { sessionCommand, sessionQuery, viewSession } from "../frame/session_tool.ts";
import { flag, type Reply, tool } from "../frame/tool.ts";
import { codeOf } from "../../review/evidence/excerpts.ts";
import type { Review } from "../../review/review.ts";
import { requireIssue } from "./issues.ts";
import { turnView } from "./rounds.ts";

export const getRolePrompt = tool({
  name: "elenchus_get_role_prompt",
  description: "Get a role's instructions. With sessionId, a brief that a fresh subagent can work from alone.",
  effect: "reads",
  input: { role: z.enum(ROLES), sessionId: z.string().optional(), issueId: z.string().optional() },
  async run({ role, sessionId, issueId }, call) {
    if (sessionId) {
      const review = await viewSession(call, sessionId);
      return await briefReply(review, role, issueId ? requireIssue(review.session, issueId) : undefined);
    }
    if (!issueId) return { json: { role }, texts: [INSTRUCTIONS[role]] };
    throw new Refusal("INVALID_INPUT", {
      problem: "issueId needs a sessionId.",
      next: "Call elenchus_get_role_prompt with both.",
    });
  },
});

async function briefReply(review: Review, role: Role, issue?: Issue): Promise<Reply> {
  const { session } = review;
  const brief = await briefFor(session, role, (each) => codeOf(review, each), issue);
  const about = { role, sessionId: session.id, issueId: issue?.id };
  const { step, sentence } = nextOf(session);
  if (issue && role === "critic" && step === "evaluate" && session.settings.evaluations.includes("falsePositive")) {
    const answerShape = ANSWER_SHAPES.falsePositive;
    const next =
      `Call elenchus_submit_llm_evaluation with evaluationType falsePositive, targetId ${issue.id} and your answer.`;
    return {
      json: { ...about, answerShape, next },
      texts: [brief, `This is an evaluation, not a round. ${answerAs(answerShape)}`],
    };
  }
  const outOfTurn = step === "speak" && nextRole(session) !== role;
  return {
    json: { ...about, next: outOfTurn ? `The ${nextRole(session)} is due first. ${sentence}` : sentence },
    texts: [brief],
  };
}

export const roleSummary = sessionQuery({
  name: "elenchus_role_summary",
  description: "Compliance scores and violations, by round.",
  input: {},
  run({ session }) {
    // Elenchus 1.3 counted nothing that a score could rest on.
    const rounds = (session.legacy ? [] : session.rounds).map(({ number, role, tally, independent }) => ({
      round: number,
      role,
      ...complianceOf(tally),
      independentAsReported: independent,
    }));
    const average = (role: Role) => {
      const scores = rounds.filter((round) => round.role === role).map(({ score }) => score);
      return scores.length > 0 ? Math.round(scores.reduce((a, b) => a + b) / scores.length) : undefined;
    };
    const averageScores = { verifier: average("verifier"), critic: average("critic") };
    return { json: { config: session.roleConfig, nextRole: turnView(session), averageScores, rounds } };
  },
});

export const updateRoleConfig = sessionCommand({
  name: "elenchus_update_role_config",
  description: "Set role rules. strictMode refuses a round that scores under minComplianceScore (0-100).",
  input: { strictMode: flag, minComplianceScore: z.number().min(0).max(100).optional(), requireAlternation: flag },
  run(review, input) {
    const current = review.session.roleConfig;
    const config = {
      strictMode: input.strictMode ?? current.strictMode,
      minComplianceScore: input.minComplianceScore ?? current.minComplianceScore,
      requireAlternation: input.requireAlternation ?? current.requireAlternation,
    };
    review.draft.record({ type: "rolesConfigured", config });
    return { json: { success: true, config, next: review.next } };
  },
});
