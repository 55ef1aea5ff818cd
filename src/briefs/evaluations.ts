// Questions for the client's model, each with the facts of the session and the shape of its answer.
import { clip, listSome, oneLine } from "../base/text.ts";
import type { Issue } from "../debate/state/issue.ts";
import { formatLocation } from "../debate/state/location.ts";
import type { EvaluationType } from "../debate/state/debate.ts";
import type { Session } from "../debate/state/session.ts";
import { inServingOrder } from "../plan/order.ts";
import { progressOf } from "./brief.ts";
import { quoted } from "./quoted.ts";
import { DATA_NOTICE } from "./code.ts";
import { SEVERITY_SCALE } from "./roles.ts";

const CITATION = { location: "path:line", evidence: "the code there, verbatim" };

export const ANSWER_SHAPES: Record<EvaluationType, object> = {
  convergence: { converged: "true or false", missing: ["what the review has yet to examine"], reason: "why" },
  edgeCases: { missing: ["a scenario that matters and was not walked"], reason: "why" },
  severity: { severity: "CRITICAL, HIGH, MEDIUM or LOW", reason: "why", ...CITATION },
  falsePositive: { verdict: "VALID, INVALID or PARTIAL", reason: "why", ...CITATION },
};

export const ROLE_STEPS = ["detect_domain", "generate_verifier", "generate_critic"] as const;
export type RoleStep = typeof ROLE_STEPS[number];

const ROLE_SHAPE = { name: "the specialist", focusAreas: ["what to examine"], instructions: "how to examine it" };

export const ROLE_SHAPES: Record<RoleStep, object> = {
  detect_domain: { domain: "a few words", risks: ["what goes wrong in this domain"] },
  generate_verifier: ROLE_SHAPE,
  generate_critic: ROLE_SHAPE,
};

const ROLE_QUESTIONS: Record<RoleStep, string> = {
  detect_domain: "What domain is this code in, and what goes wrong most often there?",
  generate_verifier: "Describe the specialist who would best find real flaws in this code, and what they would check.",
  generate_critic: "Describe the specialist who would best refute false alarms here: which guards, framework " +
    "guarantees and conventions of this domain make code safe that looks unsafe?",
};

export function answerAs(shape: object): string {
  return `Answer with one JSON object of this shape:\n${JSON.stringify(shape)}`;
}

function prompt(session: Session, question: string, facts: (string | false | undefined)[], shape: object): string {
  const files = inServingOrder(session.plan.files.values()).map(({ path }) => oneLine(path));
  return [
    question,
    DATA_NOTICE,
    session.requirements && quoted("The user asks for:", session.requirements),
    quoted(`The files of ${oneLine(session.target)}, riskiest first:`, listSome(files, 30)),
    ...facts,
    answerAs(shape),
  ].filter(Boolean).join("\n\n");
}

function edgeCasesWalked({ edgeCases }: Session): string {
  const walked = edgeCases.map(({ scenario, handled, citation }) =>
    oneLine(`${clip(scenario, 160)} (${handled ? "handled" : "not handled"}, ${formatLocation(citation)})`)
  );
  return quoted("Edge cases walked:", walked.join("\n") || "None.", 5_000);
}

export function convergencePrompt(session: Session): string {
  const clean = session.cleanAreas.map(({ category, reason, citation }) =>
    oneLine(`${category} at ${formatLocation(citation)}: ${clip(reason, 160)}`)
  );
  return prompt(
    session,
    "Has this review examined all that the user asked for? List only what is concrete and could change the verdict. " +
      "Anything listed blocks convergence; an empty list waives the rounds that would only repeat it.",
    [progressOf(session), quoted("Called clean:", clean.join("\n") || "Nothing.", 5_000), edgeCasesWalked(session)],
    ANSWER_SHAPES.convergence,
  );
}

export function edgeCasesPrompt(session: Session): string {
  return prompt(
    session,
    "Which edge cases that matter for this code has the review not walked? Think of empty and extreme input, " +
      "concurrency, failure halfway and repeated calls. Anything listed blocks convergence; an empty list is fine.",
    [edgeCasesWalked(session), progressOf(session)],
    ANSWER_SHAPES.edgeCases,
  );
}

export function severityPrompt(session: Session, issue: Issue, claim: string, codeContext?: string): string {
  const { impact } = issue;
  return prompt(
    session,
    `How severe is ${issue.id}, now graded ${issue.severity}? ${SEVERITY_SCALE}\n` +
      "To lower a CRITICAL or HIGH, cite the code that limits the harm, and give the reason.",
    [
      claim,
      issue.description && quoted("Its description:", issue.description),
      impact && `Files that depend on this code: ${impact.totalAffected}.`,
      codeContext && quoted("Context from the client, not checked against the files:", codeContext, 3_000),
    ],
    ANSWER_SHAPES.severity,
  );
}

export function rolePrompt(session: Session, step: RoleStep, previousResult?: string): string {
  const earlier = previousResult && quoted("The previous step gave:", previousResult, 4_000);
  return prompt(session, ROLE_QUESTIONS[step], [earlier], ROLE_SHAPES[step]);
}
