// Fits the two roles to the code's domain, from the client's answers to three prompts.
import { isRecord } from "../../base/json.ts";
import { objectsIn } from "../../base/objects_in_text.ts";
import { Refusal } from "../../base/refusal.ts";
import { ROLE_SHAPES, ROLE_STEPS, type RoleStep } from "../../briefs/evaluations.ts";
import type { Draft } from "../../debate/state/draft.ts";
import type { DynamicRoles } from "../../debate/state/session.ts";

interface RoleAnswers {
  domainResult: string;
  verifierRole: string;
  criticRole: string;
}

export function nextAfterRoleStep(step: RoleStep): string {
  const following = ROLE_STEPS[ROLE_STEPS.indexOf(step) + 1];
  if (following) return `Call elenchus_generate_roles with step ${following} and your answer as previousResult.`;
  return "Call elenchus_set_dynamic_roles with your three answers as domainResult, verifierRole and criticRole.";
}

export function fitRoles(draft: Draft, { domainResult, verifierRole, criticRole }: RoleAnswers): DynamicRoles {
  const detected = fieldsOf(domainResult, "domainResult", "detect_domain");
  const shared = describe({ ...detected, domain: undefined });
  const role = (answer: string, name: string, step: RoleStep) =>
    [describe(fieldsOf(answer, name, step)), shared].filter(Boolean).join("\n");
  const roles = {
    domain: describe(detected.domain ?? detected),
    verifier: role(verifierRole, "verifierRole", "generate_verifier"),
    critic: role(criticRole, "criticRole", "generate_critic"),
  };
  draft.record({ type: "rolesFitted", roles });
  return roles;
}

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
