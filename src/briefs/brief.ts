// A brief from which a fresh subagent can play its role in one session.
import { clip, listSome, oneLine } from "../base/text.ts";
import { byteLength } from "../base/tokens.ts";
import { blockers } from "../debate/progress/blockers.ts";
import { idsOwed } from "../debate/progress/duties.ts";
import type { Citation } from "../debate/state/citation.ts";
import { hasPendingFix, isOpen, type Issue, lastStep, type Role } from "../debate/state/issue.ts";
import { formatLocation } from "../debate/state/location.ts";
import { issuesOf, type Session } from "../debate/state/session.ts";
import { coverageOf } from "../plan/plan.ts";
import { excerpt, row } from "./code.ts";
import { quoted } from "./quoted.ts";
import { INSTRUCTIONS } from "./roles.ts";

/** Excerpts of the code that an issue is about: what encloses it, and its callers. */
export type CodeOf = (issue: Issue) => Promise<string[]>;

/** With `only`, the brief is about that one issue. */
export async function briefFor(
  session: Session,
  role: Role,
  { terms, maxBytes }: { terms: string[]; maxBytes: number },
  codeOf: CodeOf,
  only?: Issue,
): Promise<string> {
  const sections = [INSTRUCTIONS[role], ...terms];
  const closing = only ? [] : [role === "critic" ? otherClaims(session) : progressOf(session)];
  const issues = only ? [only] : idsOwed(session, role).map((id) => session.issues.get(id)!);
  let room = maxBytes - byteLength([...sections, ...closing].join("\n\n"));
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

export function citedCode(label: string, citation: Citation): string {
  const rows = citation.code.slice(0, 12).map((line, index) => row(citation.startLine + index, line));
  return excerpt(`${label} ${formatLocation(citation)}`, rows.join("\n"));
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
