import * as z from "zod";
import { ROLE_SHAPES, ROLE_STEPS, rolePrompt } from "../../briefs/evaluations.ts";
import { nextOf } from "../../debate/progress/next.ts";
import { fitRoles, nextAfterRoleStep } from "../../review/actions/fit_roles.ts";
import { sessionCommand, sessionQuery } from "../frame/session_tool.ts";
import { text } from "../frame/tool.ts";

export const generateRoles = sessionQuery({
  name: "elenchus_generate_roles",
  description: "A prompt for one step of fitting the roles to this code's domain.",
  input: { step: z.enum(ROLE_STEPS), previousResult: z.string().optional() },
  run(review, { step, previousResult }) {
    const next = nextAfterRoleStep(step);
    const prompt = rolePrompt(review.session, step, review.withoutSecrets(previousResult));
    return { json: { step, answerShape: ROLE_SHAPES[step], nextStep: "roles", next }, texts: [prompt] };
  },
});

export const setDynamicRoles = sessionCommand({
  name: "elenchus_set_dynamic_roles",
  description: "Store your three JSON answers. Every later brief carries the roles.",
  effect: "overwrites",
  input: { domainResult: text, verifierRole: text, criticRole: text },
  run(review, input) {
    const { domain } = fitRoles(review.draft, review.withoutSecrets(input));
    return { json: { success: true, domain, ...nextOf(review.session) } };
  },
});
