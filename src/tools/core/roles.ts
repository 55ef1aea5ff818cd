import * as z from "zod";
import { Refusal } from "../../base/refusal.ts";
import { CRITIC } from "../../briefs/critic.ts";
import { VERIFIER } from "../../briefs/roles.ts";
import { nextOf } from "../../debate/progress/next.ts";
import { ROLES } from "../../debate/state/issue.ts";
import { roleSummaryOf } from "../../review/replies/role_summary.ts";
import { briefRole } from "../../review/replies/get_role_prompt.ts";
import { sessionCommand, sessionQuery, viewSession } from "../frame/session_tool.ts";
import { flag, tool } from "../frame/tool.ts";

export const getRolePrompt = tool({
  name: "elenchus_get_role_prompt",
  description: "Get a role's brief, which a fresh subagent can work from alone.",
  effect: "reads",
  input: {
    role: z.enum(ROLES),
    sessionId: z.string().optional(),
    issueId: z.string().optional(),
    cursor: z.string().optional(),
  },
  async run({ sessionId, ...request }, call) {
    if (sessionId) return await briefRole(await viewSession(call, sessionId), request, call.size.textBytes);
    if (!request.issueId) {
      return { json: { role: request.role }, texts: [request.role === "critic" ? CRITIC : VERIFIER] };
    }
    throw new Refusal("INVALID_INPUT", {
      problem: "issueId needs a sessionId.",
      next: "Call elenchus_get_role_prompt with both.",
    });
  },
});

export const roleSummary = sessionQuery({
  name: "elenchus_role_summary",
  description: "Compliance scores and violations, by round.",
  input: {},
  run: ({ session }) => ({ json: roleSummaryOf(session) }),
});

export const updateRoleConfig = sessionCommand({
  name: "elenchus_update_role_config",
  description: "Set role rules. strictMode refuses a round that scores under minComplianceScore (0-100).",
  effect: "overwrites",
  input: { strictMode: flag, minComplianceScore: z.number().min(0).max(100).optional(), requireAlternation: flag },
  run({ draft, session }, { sessionId: _, ...changes }) {
    const config = { ...session.roleConfig, ...changes };
    draft.record({ type: "rolesConfigured", config });
    return { json: { success: true, config, ...nextOf(session) } };
  },
});
