import { hashOf } from "../../base/hash.ts";
import { overlaps } from "../../base/range.ts";
import { type Citation, locate, placesOf } from "../state/citation.ts";
import { type Category, flawedCode, type Issue, lastStep, type Precedent } from "../state/issue.ts";
import { issuesOf, type Session } from "../state/session.ts";

/** Names a finding by its code and not its line, so that it survives moved lines and unrelated edits. */
export function fingerprintOf(category: Category, citation: Citation, anchor: string): string {
  return hashOf([category, citation.path, anchor, citation.digest].join("\n")).slice(0, 16);
}

/** The dismissals that no later session has overturned, newest first. `sessions` run from oldest to newest. */
export function precedentsOf(sessions: readonly Session[]): Precedent[] {
  const standing = new Map<string, Precedent>();
  for (const session of sessions) {
    for (const issue of issuesOf(session)) {
      // A triage has its own memory, and its thousands of results would crowd out the reviews'.
      if (issue.withdrawn || issue.source) continue;
      const ruling = lastStep(issue, "INVALID");
      if (issue.status === "CONFIRMED" || issue.status === "DISMISSED") standing.delete(issue.fingerprint);
      if (issue.status !== "DISMISSED" || !ruling?.citation) continue;
      const { id: issueId, fingerprint, category, summary } = issue;
      const cited = { finding: flawedCode(issue), refutation: ruling.citation, reason: ruling.reason };
      standing.set(fingerprint, { sessionId: session.id, issueId, fingerprint, category, summary, ...cited });
    }
  }
  return [...standing.values()].reverse();
}

/**
 * The earlier dismissal of the same finding, with its lines as they are now. A model seldom quotes the same lines
 * twice, so overlapping ones will do. It lapses once the finding's code or the refuting code has changed.
 */
export function precedentFor(
  issue: Issue,
  precedents: readonly Precedent[],
  linesOf: (citation: Citation) => readonly string[],
): Precedent | undefined {
  for (const precedent of precedents) {
    const { finding, refutation, category, fingerprint } = precedent;
    if (category !== issue.category || finding.path !== issue.citation.path) continue;
    const places = placesOf(finding, linesOf(finding));
    const same = fingerprint === issue.fingerprint || (places.length === 1 && overlaps(places[0], issue.citation));
    const refutedAt = same ? locate(refutation, linesOf(refutation)) : undefined;
    if (refutedAt) return { ...precedent, refutation: { ...refutation, ...refutedAt } };
  }
}
