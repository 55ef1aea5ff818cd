// A brief from which a fresh subagent can play its role in one session.
import { clip, listSome, oneLine } from "../base/text.ts";
import { byteLength } from "../base/tokens.ts";
import { blockers } from "../debate/progress/blockers.ts";
import { isSmallPush, undebatedFiles } from "../debate/progress/duties.ts";
import { hasPendingFix, isOpen, type Issue, type Role } from "../debate/state/issue.ts";
import { formatLocation } from "../debate/state/location.ts";
import { isBlind } from "../debate/state/readers.ts";
import { issuesOf, type Session } from "../debate/state/session.ts";
import { isContext } from "../plan/order.ts";
import { coverageOf } from "../plan/plan.ts";
import { type ClaimPage, type ExhibitsOf, pageOfClaims } from "./claim_page.ts";
import { ADVOCATE, checksOnlyFixes, criticInstructions } from "./critic.ts";
import { quoted } from "./quoted.ts";
import { ANSWERING, VERIFIER, VERIFIER_OF_A_PUSH } from "./roles.ts";

export interface BriefRequest {
  role: Role;
  /** The sections that say what is under review, and by which rules. */
  terms: string[];
  /** The claims to show, in the order in which pages take them. */
  issues: readonly Issue[];
  /** The brief is about its one claim, and leaves out the rest of the debate. */
  isNarrowed: boolean;
  maxBytes: number;
}

/** What a brief spends on a claim, and on the first one more, which has no other to share its code with. */
const CLAIM_BYTES = 2_350;
const FIRST_CLAIM_BYTES = 1_000;
/** A fix is its diff, and the claim has been judged already. */
const FIX_BYTES = 1_200;
/** A claim that is asked for by itself gets more of its code. */
const LONE_CLAIM_BYTES = 8_000;
/** Kept free for the note on what did not fit, and for the breaks between sections. */
const NOTE_BYTES = 600;

export async function briefFor(session: Session, request: BriefRequest, exhibitsOf: ExhibitsOf): Promise<ClaimPage> {
  const { role, terms, issues, isNarrowed, maxBytes } = request;
  const opening = [instructionsFor(session, role, issues), ...terms].join("\n\n");
  let closing = role === "critic" ? beyondTheClaims(session, issues) : progressSoFar(session);
  if (isNarrowed || session.triage) closing = "";
  const worthOf = (claims: number) =>
    checksOnlyFixes(issues) ? claims * FIX_BYTES : FIRST_CLAIM_BYTES + claims * CLAIM_BYTES;
  const page = await pageOfClaims(issues, exhibitsOf, {
    room: maxBytes - byteLength(opening + closing) - NOTE_BYTES,
    worth: (claims) => isNarrowed ? LONE_CLAIM_BYTES : worthOf(claims),
  });
  const ending = page.rest.length > 0 ? noteOnRest(page.rest) : closing;
  return { ...page, text: [opening, page.text, ending].filter(Boolean).join("\n\n") };
}

function instructionsFor(session: Session, role: Role, issues: readonly Issue[]): string {
  if (role === "critic") return criticInstructions(session, issues);
  if (session.triage) return ADVOCATE;
  const instructions = isSmallPush(session) ? VERIFIER_OF_A_PUSH : VERIFIER;
  return issues.length > 0 ? `${instructions}\n\n${ANSWERING}` : instructions;
}

/** At the start there are only the findings that were carried in. */
function progressSoFar(session: Session): string {
  return session.rounds.length > 0 || session.bytesServed > 0 ? progressOf(session) : openFindings(session);
}

function noteOnRest(rest: readonly Issue[]): string {
  const ids = listSome(rest.map(({ id }) => id), 3);
  return `There is no room here for ${ids}. Send your round for the claims above, then call elenchus_get_role_prompt ` +
    "again for the next page. With cursor it reads ahead, and with issueId it gives one claim.";
}

function beyondTheClaims(session: Session, issues: readonly Issue[]): string {
  const standing = issuesOf(session).filter((issue) => issue.status === "CONFIRMED" && !issues.includes(issue));
  // Testing these means looking each one up, which only a standard review, or a Critic with no claim, pays for.
  const testsCoverage = session.settings.mode === "standard" || issues.length === 0;
  // The files of a fix are shown with it, and context is nobody's to review.
  const fixed = issues.flatMap(({ fix }) => fix?.files ?? []);
  const unreviewed = undebatedFiles(session).filter((file) => !isContext(file) && !fixed.includes(file.path));
  const claims = [
    ...unreviewed.map(({ path }) => `No round has yet looked at the latest code of ${path}`),
    ...testsCoverage ? calledClean(session) : [],
    ...standing.map(({ id, citation, summary }) =>
      `${id}, already confirmed, at ${formatLocation(citation)}: ${clip(summary, 120)}`
    ),
  ];
  return claims.length > 0 ? quoted("## Also claimed", claims.map(oneLine).join("\n")) : "";
}

function calledClean({ cleanAreas, edgeCases }: Session): string[] {
  const lines: string[] = [];
  for (const [location, areas] of Map.groupBy(cleanAreas, ({ citation }) => formatLocation(citation))) {
    lines.push(`To test: ${areas.map(({ category }) => category).join(", ")} clean at ${location}`);
  }
  for (const { scenario, handled, citation } of edgeCases) {
    if (handled) lines.push(`To test: ${clip(scenario, 120)}: handled at ${formatLocation(citation)}`);
  }
  return lines;
}

/** Where the debate stands, for the Verifier and for evaluations. */
export function progressOf(session: Session): string {
  const { linesRead, linesRequired } = coverageOf(session.plan.files.values());
  // Before the first round everything is still needed, and the instructions have said so.
  const lacking = session.rounds.length > 0 && !isBlind(session) ? blockers(session) : [];
  const stillNeeded = lacking.map(({ code, message }) => oneLine(`${code}: ${message}`));
  return [
    `## So far\nRounds: ${session.rounds.length}. Lines served or cached: ${linesRead} of ${linesRequired}.`,
    isBlind(session)
      ? "You are one of several readers: give your number as reader to elenchus_get_context and elenchus_submit_round."
      : session.bytesServed > 0 && "To read the code from the beginning, call elenchus_get_context with cursor start.",
    openFindings(session),
    stillNeeded.length > 0 && quoted("Still needed:", stillNeeded.join("\n")),
  ].filter(Boolean).join("\n");
}

function openFindings(session: Session): string {
  const findings = issuesOf(session).filter(isOpen).map((issue) => {
    const { id, severity, status, citation, summary } = issue;
    const state = hasPendingFix(issue) ? "FIX PENDING" : status;
    return oneLine(`${id} ${severity} ${state} ${formatLocation(citation)}: ${clip(summary, 120)}`);
  });
  return findings.length > 0 ? quoted("Open findings, not to be raised again:", findings.join("\n"), 2_500) : "";
}
