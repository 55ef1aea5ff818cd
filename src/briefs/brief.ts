// A brief from which a fresh subagent can play its role in one session.
import { MAX_TEXT_BYTES } from "../base/limits.ts";
import { clip, fenced, listSome, oneLine } from "../base/text.ts";
import { byteLength } from "../base/tokens.ts";
import { blockers } from "../debate/progress/blockers.ts";
import { idsOwed } from "../debate/progress/duties.ts";
import type { Citation } from "../debate/state/citation.ts";
import { hasPendingFix, isOpen, type Issue, lastStep, type Role } from "../debate/state/issue.ts";
import { formatLocation } from "../debate/state/location.ts";
import { issuesOf, type Session } from "../debate/state/session.ts";
import { coverageOf } from "../plan/plan.ts";
import { DATA_NOTICE, excerpt, row } from "./code.ts";
import { INSTRUCTIONS } from "./roles.ts";

/** Excerpts of the code that an issue is about: what encloses it, and its callers. */
export type CodeOf = (issue: Issue) => Promise<string[]>;

const MAX_QUOTED_CHARS = 1_500;
const MAX_TERMS_BYTES = 6_000;

/** With `only`, the brief is about that one issue. */
export async function briefFor(session: Session, role: Role, codeOf: CodeOf, only?: Issue): Promise<string> {
  const sections = [INSTRUCTIONS[role], ...termsOf(session, role)];
  const closing = only ? [] : [role === "critic" ? otherClaims(session) : progressOf(session)];
  const issues = only ? [only] : idsOwed(session, role).map((id) => session.issues.get(id)!);
  let room = MAX_TEXT_BYTES - byteLength([...sections, ...closing].join("\n\n"));
  for (const [index, issue] of issues.entries()) {
    const parts = [...claimOf(issue), ...await codeOf(issue)];
    if (byteLength(parts.join("\n")) > room && index > 0) {
      const rest = listSome(issues.slice(index).map(({ id }) => id), 30);
      sections.push(`There is no room here for ${rest}. Call elenchus_get_role_prompt with issueId for each.`);
      break;
    }
    const fitting = parts.filter((part) => byteLength(part) <= room && (room -= byteLength(part) + 1) >= -1);
    if (fitting.length < parts.length) {
      fitting.push("More did not fit: elenchus_get_context with file serves the code.");
    }
    sections.push(fitting.join("\n"));
  }
  return [...sections, ...closing].filter(Boolean).join("\n\n");
}

export function quoted(label: string, text: string, maxChars = MAX_QUOTED_CHARS): string {
  return `${label}\n${fenced(clipBytes(text, maxChars))}`;
}

/** Text outside ASCII takes up to three bytes a character, and the budget of a reply is in bytes. */
function clipBytes(text: string, maxBytes: number): string {
  const start = text.slice(0, maxBytes);
  return clip(text, Math.floor(maxBytes * start.length / Math.max(1, byteLength(start))) || maxBytes);
}

export function citedCode(label: string, citation: Citation): string {
  const rows = citation.code.slice(0, 12).map((line, index) => row(citation.startLine + index, line));
  return excerpt(`${label} ${formatLocation(citation)}`, rows.join("\n"));
}

function termsOf(session: Session, role: Role): string[] {
  const { id, target, base, requirements, project, roles } = session;
  const subject = base ? `the changes to ${target} since ${base.kind === "git" ? base.ref : "the baseline"}` : target;
  const long = (label: string, text = "", rest: string) =>
    text && quoted(label, text, MAX_TERMS_BYTES) + (byteLength(text) > MAX_TERMS_BYTES ? `\n${rest}` : "");
  return [
    `# This review\nsessionId: ${id}\nUnder review: ${oneLine(subject)}\n${DATA_NOTICE}`,
    long("The user asks for:", requirements, `The resource elenchus://sessions/${id} has the rest.`),
    long(
      "The project's REVIEW.md, which does guide you:",
      project.guidance,
      `elenchus_get_context with file ${base?.kind === "git" ? "base:" : ""}REVIEW.md serves the rest.`,
    ),
    roles && quoted(`Your role in this domain (${oneLine(clip(roles.domain, 200))}):`, roles[role], 3_000),
  ].filter((section): section is string => Boolean(section));
}

/** The claim and what has been said of it, without the raiser's description or severity. */
export function claimOf(issue: Issue): string[] {
  const { id, category, citation, fix, precedent } = issue;
  const said = (action: "INVALID" | "REBUT", label: string) => {
    const step = lastStep(issue, action);
    return step ? [quoted(label, step.reason), ...(step.citation ? [citedCode("It cites", step.citation)] : [])] : [];
  };
  return [
    `## ${id}: ${category}, at ${oneLine(formatLocation(citation))}, ${issue.status}`,
    quoted(`The ${issue.raisedBy} claims:`, issue.summary),
    ...(precedent
      ? [
        quoted(`Session ${precedent.sessionId} dismissed this on the same code, because:`, precedent.reason),
        citedCode("It cited", precedent.refutation),
      ]
      : []),
    ...said("INVALID", "It was ruled INVALID:"),
    ...said("REBUT", "The rebuttal:"),
    ...(fix && hasPendingFix(issue)
      ? [
        quoted("A fix is pending, for the Critic to check:", fix.description ?? "The cited code changed on disk."),
        `Files changed: ${oneLine(listSome(fix.files))}`,
        ...(fix.before ? [citedCode("Before the change,", fix.before)] : []),
      ]
      : []),
  ];
}

function otherClaims(session: Session): string {
  const { cleanAreas, edgeCases } = session;
  const standing = issuesOf(session).filter((issue) => issue.status === "CONFIRMED" && !issue.fix);
  const claims = [
    ...standing.map(({ id, citation, summary }) =>
      `${id}, already confirmed, at ${formatLocation(citation)}: ${clip(summary, 120)}`
    ),
    ...cleanAreas.map(({ category, citation }) => `${category} is clean at ${formatLocation(citation)}`),
    ...edgeCases.filter(({ handled }) => handled)
      .map(({ scenario, citation }) => `${clip(scenario, 120)}: handled at ${formatLocation(citation)}`),
  ];
  return claims.length > 0 ? quoted("## Also claimed", claims.map(oneLine).join("\n")) : "";
}

/** Where the debate stands, for the Verifier and for evaluations. */
export function progressOf(session: Session): string {
  const { linesRead, linesRequired } = coverageOf(session.plan.files.values());
  const findings = issuesOf(session).filter(isOpen).map((issue) =>
    oneLine(
      `${issue.id} ${issue.severity} ${issue.status} ${formatLocation(issue.citation)}: ${clip(issue.summary, 120)}`,
    )
  );
  const stillNeeded = blockers(session).map(({ code, message }) => oneLine(`${code}: ${message}`));
  return [
    `## So far\nRounds: ${session.rounds.length}. Lines served or cached: ${linesRead} of ${linesRequired}.`,
    session.bytesServed > 0 && "To read the code from the beginning, call elenchus_get_context with cursor start.",
    findings.length > 0 && quoted("Open findings, not to be raised again:", findings.join("\n"), 2_500),
    stillNeeded.length > 0 && quoted("Still needed:", stillNeeded.join("\n")),
  ].filter(Boolean).join("\n");
}
