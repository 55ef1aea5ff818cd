import { listSome } from "../../base/text.ts";
import { filesWith, isToRead, WORKSPACE_GONE } from "../../plan/plan.ts";
import { hasUnserved } from "../../plan/tiers.ts";
import { blockers, dutiesOf, latestEvaluation, missingCategories } from "./blockers.ts";
import type { BlockerCode } from "../state/blocker.ts";
import { counts, isOpen, type Issue, type Role } from "../state/issue.ts";
import { type EvaluationType, isEditedSince, issuesOf, type Session } from "../state/session.ts";
import { hasRoundsLeft, isStopped, nextRole } from "./turns.ts";
import { allowedVerdict } from "./verdict.ts";

/** The call that moves a session on. Following it always leads to the end. */
export interface Next {
  step: "roles" | "read" | "tier" | "speak" | "evaluate" | "end" | "done";
  /** One sentence that names the call. */
  sentence: string;
}

export function nextOf(session: Session): Next {
  if (session.legacy) return { step: "done", sentence: "Call elenchus_start_session to review this code again." };
  if (session.ended) return done(session);
  if (session.plan.skipped.some(({ path }) => path === WORKSPACE_GONE.path)) {
    return end(session, "The workspace can no longer be read");
  }
  if (isStopped(session)) return end(session, `All ${session.settings.maxRounds} rounds are used`);
  return fitRoles(session) ?? read(session) ?? leaveScreen(session) ?? speak(session) ?? evaluate(session) ??
    end(session, "The debate is complete");
}

function done(session: Session): Next {
  const fixing = issuesOf(session).some(counts)
    ? "; if you are to fix its findings, record each with elenchus_apply_fix"
    : "";
  return { step: "done", sentence: `The review has ended: give the user its verdict and report${fixing}.` };
}

function end(session: Session, why: string): Next {
  const { verdict, reasons: [reason] } = allowedVerdict(session);
  const because = reason ? ` (${reason.replace(/\.$/, "")})` : "";
  const edited = issuesOf(session).filter((issue) => counts(issue) && !issue.fix && isEditedSince(session, issue));
  const unless = edited.length > 0 && verdict !== "PASS"
    ? `; but if your edits fixed ${listSome(edited.map(({ id }) => id), 5)}, first record that with elenchus_apply_fix`
    : "";
  const sentence = `${why}: call elenchus_end_session with verdict ${verdict}, the best allowed${because}${unless}.`;
  return { step: "end", sentence };
}

function fitRoles({ settings, roles, rounds }: Session): Next | undefined {
  if (!settings.dynamicRoles || roles || rounds.length > 0) return undefined;
  return { step: "roles", sentence: "Call elenchus_generate_roles with step detect_domain." };
}

function read({ plan }: Session): Next | undefined {
  if (!hasUnserved(plan)) return undefined;
  return { step: "read", sentence: "Call elenchus_get_context to read what is still pending." };
}

function leaveScreen({ plan }: Session): Next | undefined {
  if (plan.tier !== "screen") return undefined;
  return { step: "tier", sentence: "Call elenchus_complete_tier to go on from the screen to the focused tier." };
}

function speak(session: Session): Next | undefined {
  const codes = blockers(session).map(({ code }) => code);
  if (codes.every((code) => code === "EVALUATION")) return undefined;
  const role = nextRole(session);
  // While a new round can open, coverage is the Verifier's to supply.
  const covers = role === "verifier" || !hasRoundsLeft(session);
  const fields = [...issueFields(session, role), ...(covers ? coverageFields(session, codes) : [])];
  const asked = fields.length > 0 ? `with ${fields.join("; ")}` : idleRound(session, role);
  const unserved = codes.includes("CATEGORY_MISSING") && filesWith(session.plan, isToRead).length === 0;
  const source = unserved ? " (no code is planned, so get some to cite from get_context with file)" : "";
  const lastChance = hasRoundsLeft(session) ? "" : " (no further round can open, so after that, elenchus_end_session)";
  return { step: "speak", sentence: `Call elenchus_submit_round as ${role} ${asked}${source}${lastChance}.` };
}

function issueFields(session: Session, role: Role): string[] {
  const { rule, answer, verifyFix } = dutiesOf(session, role);
  const field = (issues: Issue[], say: (ids: string) => string) =>
    issues.length > 0 ? [say(listSome(issues.map(({ id }) => id), 20))] : [];
  return [
    ...(session.rounds.length === 0 ? ["issuesRaised for any flaws you found"] : []),
    ...field(rule.filter((issue) => !verifyFix.includes(issue)), (ids) => `verdicts on ${ids}`),
    ...field(answer, (ids) => `responses (CONCEDE or REBUT) for ${ids}`),
    ...field(verifyFix, (ids) => `${ids} in issuesResolved if the fix works, or ruled VALID if the flaw remains`),
  ];
}

function coverageFields(session: Session, codes: readonly BlockerCode[]): string[] {
  const categories = missingCategories(session).join(", ");
  return [
    ...(codes.includes("CATEGORY_MISSING") ? [`a finding or cited cleanAreas for each of ${categories}`] : []),
    ...(codes.includes("NO_EDGE_CASES") ? ["at least one cited item in edgeCases"] : []),
  ];
}

function idleRound({ rounds }: Session, role: Role): string {
  const task = role === "critic" ? "test the clean areas and edge cases" : "weigh the rulings so far";
  return `for round ${rounds.length + 1}: ${task}, and if that shows no new flaw, send only output`;
}

function evaluate(session: Session): Next | undefined {
  const asked = (type: EvaluationType) => session.settings.evaluations.includes(type);
  const unevaluated = (type: EvaluationType, eligible: (issue: Issue) => boolean) => {
    if (!asked(type)) return undefined;
    const done = new Set(session.evaluations.filter((known) => known.type === type).map(({ issueId }) => issueId));
    return issuesOf(session).find((issue) => eligible(issue) && !done.has(issue.id))?.id;
  };
  const due = (type: EvaluationType) => {
    const latest = latestEvaluation(session, type);
    return latest ? latest.missing.length > 0 : asked(type);
  };
  const again = (type: EvaluationType) =>
    latestEvaluation(session, type)
      ? ", once you have covered what it found missing through elenchus_submit_round"
      : "";

  const doubtful = unevaluated("falsePositive", ({ status }) => status === "CONFIRMED");
  const ungraded = unevaluated("severity", isOpen);
  const call = (doubtful && `elenchus_get_role_prompt with role critic and issueId ${doubtful}`) ||
    (ungraded && `elenchus_evaluate_severity with issueId ${ungraded}`) ||
    (due("edgeCases") && `elenchus_evaluate_edge_cases${again("edgeCases")}`) ||
    (due("convergence") && `elenchus_evaluate_convergence${again("convergence")}`);
  return call ? { step: "evaluate", sentence: `Call ${call}.` } : undefined;
}
