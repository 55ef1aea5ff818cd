import * as z from "zod";
import { isRecord } from "../../base/json.ts";
import { Refusal } from "../../base/refusal.ts";
import { ROLE_SHAPES, ROLE_STEPS, rolePrompt, type RoleStep } from "../../briefs/evaluations.ts";
import { objectsIn } from "../frame/answers.ts";
import { sessionCommand, sessionQuery } from "../frame/session_tool.ts";
import { text } from "../frame/tool.ts";

export const generateRoles = sessionQuery({
  name: "elenchus_generate_roles",
  description: "A prompt for one step of fitting the roles to this code's domain.",
  input: { step: z.enum(ROLE_STEPS), previousResult: z.string().optional() },
  run(review, { step, previousResult }) {
    const following = ROLE_STEPS[ROLE_STEPS.indexOf(step) + 1];
    const next = following
      ? `Call elenchus_generate_roles with step ${following} and your answer as previousResult.`
      : "Call elenchus_set_dynamic_roles with your three answers as domainResult, verifierRole and criticRole.";
    const prompt = rolePrompt(review.session, step, review.withoutSecrets(previousResult));
    return { json: { step, answerShape: ROLE_SHAPES[step], nextStep: "roles", next }, texts: [prompt] };
  },
});

export const setDynamicRoles = sessionCommand({
  name: "elenchus_set_dynamic_roles",
  description: "Store your three JSON answers. Every later brief carries the roles.",
  input: { domainResult: text, verifierRole: text, criticRole: text },
  run(review, input) {
    const { domainResult, verifierRole, criticRole } = review.withoutSecrets(input);
    const detected = fieldsOf(domainResult, "domainResult", "detect_domain");
    const shared = describe({ ...detected, domain: undefined });
    const role = (answer: string, name: string, step: RoleStep) =>
      [describe(fieldsOf(answer, name, step)), shared].filter(Boolean).join("\n");
    const roles = {
      domain: describe(detected.domain ?? detected),
      verifier: role(verifierRole, "verifierRole", "generate_verifier"),
      critic: role(criticRole, "criticRole", "generate_critic"),
    };
    review.draft.record({ type: "rolesFitted", roles });
    return { json: { success: true, domain: roles.domain, ...review.onward } };
  },
});

/** A role is advice and decides nothing, so any object that says something will do. */
function fieldsOf(answer: string, name: string, step: RoleStep): Record<string, unknown> {
  const fields = objectsIn(answer).findLast((object) => describe(object) !== "");
  if (fields) return fields;
  throw new Refusal("MALFORMED_ANSWER", {
    problem: `${name} holds no JSON object with text in it. Expected: ${JSON.stringify(ROLE_SHAPES[step])}`,
    next: "Call elenchus_set_dynamic_roles again with an answer of that shape.",
    details: { answerShape: ROLE_SHAPES[step] },
  });
}

function describe(value: unknown, depth = 0): string {
  if (typeof value === "string") return value.trim();
  if (depth > 4) return "";
  if (Array.isArray(value)) return value.map((item) => describe(item, depth + 1)).filter(Boolean).join("; ");
  if (!isRecord(value)) return "";
  const fields = Object.entries(value).map(([key, field]) => [key, describe(field, depth + 1)]);
  return fields.filter(([, said]) => said).map(([key, said]) => `${key}: ${said}`).join("\n");
}
