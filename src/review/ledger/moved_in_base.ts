// A finding's file may have been renamed in the base since, by a change whose review carried nothing.
import type { CodeMark, FindingEntry, ReviewEntry } from "../../ledger/entries.ts";
import type { Judged } from "./judged.ts";

/** The review, with these claims in the changed files that hold their code in the base, where their own are gone. */
export async function withPathsOfBase(
  { change, atBase, finder, dueAt }: Judged,
  review: ReviewEntry,
  claims: ReadonlySet<string>,
): Promise<ReviewEntry> {
  const changedInBase = { ...atBase, changedPaths: change.files.map(({ path }) => path) };
  const findings: FindingEntry[] = [];
  for (const finding of review.findings) {
    const { path, base, note } = finding.code.citation;
    const isLost = claims.has(finding.claim) && path && !base && !note && !dueAt(path) && !atBase.read(path);
    const place = isLost && await finder.find(finding.code, undefined, changedInBase);
    findings.push(place ? renamed(finding, path, place.path) : finding);
  }
  return findings.every((finding, index) => finding === review.findings[index]) ? review : { ...review, findings };
}

function renamed(finding: FindingEntry, from: string, path: string): FindingEntry {
  const moved = (mark: CodeMark) =>
    mark.citation.path === from ? { ...mark, citation: { ...mark.citation, path } } : mark;
  const closures = finding.closures.map((closure) => ({
    ...closure,
    grounds: closure.grounds.map((ground) => ({ ...ground, code: moved(ground.code) })),
  }));
  return { ...finding, code: moved(finding.code), closures };
}
