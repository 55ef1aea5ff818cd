// Chooses the findings that some content can have to answer for, and asks the ledger where each stands.
import { isWithin } from "../../base/is_within.ts";
import { dueUnder, hunksOf, isEarlierPush, mayHaveCaused } from "../../ledger/change.ts";
import { fileIn, type FindingEntry, marksOf, type ReviewEntry } from "../../ledger/entries.ts";
import { claimKey, findingKey, findingKeys, keysOfFinding, reworkKeys, rowsWith } from "../../ledger/index.ts";
import { type Recorded, type Standing, standingsOf } from "../../ledger/standing.ts";
import { editsNewLines } from "../../plan/hunks.ts";
import { ContentEvidence } from "./evidence.ts";
import type { Judged } from "./judged.ts";
import type { Ledger } from "./open_ledger.ts";

/** Those in the change's own files, and those of its own reviews. */
export async function standingIn(judged: Judged): Promise<Standing[]> {
  const { change, target, ledger, readings, isOfChange } = judged;
  const withFindings = ledger.rows.filter(({ hasFindings }) => hasFindings);
  if (withFindings.length === 0) return [];
  const evidence = new ContentEvidence(judged);
  const isOfThisWork = async (recorded: Recorded) =>
    isOfChange(recorded.review) || await evidence.reworkOf(recorded) !== undefined;
  const wanted = new Set(readings.filter(isOfChange).flatMap(({ findings }) => findings));
  for (const { findings } of readings.filter((review) => isEarlierPush(review, change))) {
    for (const finding of findings) if (finding.question) wanted.add(finding);
  }
  if (change.base) {
    const keys = new Set(findingKeys(change));
    const pushes = await judged.earlierPushes();
    const rows = rowsWith(withFindings, [...keys, ...reworkKeys(pushes, judged.addedWords().keys())]);
    for (const review of new Set([...await ledger.entriesOf(rows), ...pushes])) {
      for (const finding of review.findings) {
        // A review of this change is not among the readings once all its lines are rewritten.
        if (await isOfThisWork({ finding, review })) wanted.add(finding);
        if (wanted.has(finding) || !keysOfFinding(finding).some((key) => keys.has(key))) continue;
        if (await isTouched(judged, await underNamesOfBase(judged, finding))) wanted.add(finding);
      }
    }
  } else {
    for (const review of await ledger.entriesOf(withFindings)) {
      const isInTarget = ({ code }: FindingEntry) =>
        isWithin(code.citation.path, target) || isWithin(review.target, target);
      for (const finding of review.findings.filter(isInTarget)) wanted.add(finding);
    }
  }
  const claims = new Set(Array.from(wanted, ({ claim }) => claim));
  const records: ReviewEntry[] = [];
  for (const review of await recordsOf(ledger, wanted)) {
    const findings: FindingEntry[] = [];
    for (const finding of review.findings) {
      if (!change.base || !claims.has(finding.claim)) findings.push(finding);
      else if (await isOfThisWork({ finding, review })) {
        findings.push(await afterMovesInBase(evidence, { finding, review }));
      } else findings.push(await underNamesOfBase(judged, finding));
    }
    records.push(findings.every((finding) => review.findings.includes(finding)) ? review : { ...review, findings });
  }
  return await standingsOf(records, evidence, ({ claim }) => claims.has(claim));
}

/**
 * What stands in the rest of the merge base, for a listing: none of it can block. Only `most` reviews are looked at,
 * audits first, so that the past does not slow the gate. `unseen` counts the others.
 */
export async function standingElsewhere(
  judged: Judged,
  known: readonly Standing[],
  most: number,
): Promise<{ standings: Standing[]; unseen: number }> {
  const { ledger, change } = judged;
  const rows = change.base ? ledger.rows.filter(({ hasOpen }) => hasOpen) : [];
  rows.sort((a, b) => Number(a.kind === "change") - Number(b.kind === "change"));
  const claims = new Set(known.map(({ finding }) => finding.claim));
  const isElsewhere = ({ claim, code, isHeld }: FindingEntry) =>
    isHeld && !claims.has(claim) && !judged.dueAt(code.citation.path);
  const reviews = await ledger.entriesOf(rows.slice(0, most));
  const wanted = new Set(reviews.flatMap(({ findings }) => findings.filter(isElsewhere)));
  const evidence = new ContentEvidence(judged, { isGlance: true });
  const found = await standingsOf(await recordsOf(ledger, wanted), evidence, (finding) => wanted.has(finding));
  return { standings: found.filter(({ state }) => state === "older"), unseen: rows.length - reviews.length };
}

/** Every review that has a word on these findings, or on those that they were handed on to. */
async function recordsOf(ledger: Ledger, findings: Iterable<FindingEntry>): Promise<ReviewEntry[]> {
  const keys = new Set(Array.from(findings, ({ fingerprint }) => findingKey(fingerprint)));
  while (true) {
    const reviews = await ledger.entriesOf(rowsWith(ledger.rows.filter(({ hasFindings }) => hasFindings), keys));
    const heirs = reviews.flatMap(({ findings }) => findings).flatMap(({ closures }) => closures)
      .flatMap(({ heirs = [] }) => heirs.map(claimKey)).filter((key) => !keys.has(key));
    if (heirs.length === 0) return reviews;
    for (const key of heirs) keys.add(key);
  }
}

/** A file may have been renamed in the base since. It is then the changed file that holds the same code there. */
async function underNamesOfBase(judged: Judged, finding: FindingEntry): Promise<FindingEntry> {
  const { change, atBase, finder, dueAt } = judged;
  const changedInBase = { ...atBase, changedPaths: change.files.map(({ path }) => path) };
  const names = new Map<string, string>();
  for (const mark of marksOf(finding)) {
    const { path, base, note } = mark.citation;
    const isLost = path && !base && !note && !names.has(path) && !dueAt(path) && !atBase.read(path);
    const place = isLost && await finder.find(mark, undefined, changedInBase);
    if (place) names.set(path, place.path);
  }
  if (names.size === 0) return finding;
  const renamed = structuredClone(finding);
  for (const { citation } of marksOf(renamed)) citation.path = names.get(citation.path) ?? citation.path;
  return renamed;
}

/** A change still answers for its flaw in older code after the base has moved that code, to whichever file. */
async function afterMovesInBase(evidence: ContentEvidence, { finding, review }: Recorded): Promise<FindingEntry> {
  const { change, atBase, finder, fileAt, project: { work } } = evidence.judged;
  if (!review.base || review.base === change.base) return finding;
  if (!mayHaveCaused(review, change) && !await evidence.reworkOf({ finding, review })) return finding;
  const fileThen = (path: string) => Promise.resolve(fileAt(review.base, path));
  const moved = structuredClone(finding);
  for (const mark of marksOf(moved)) {
    const { citation, words = [] } = mark;
    const isAdded = !citation.base && editsNewLines(hunksOf(fileIn(review, citation.path)?.change), citation);
    if (isAdded || words.length === 0 || await finder.find(mark, undefined, atBase)) continue;
    const name = mark === moved.code ? finding.scope.at(-1) : undefined;
    const [changedPaths] = await finder.index.holdersOf([name ?? words[0]], work);
    citation.path = (await finder.find(mark, fileThen, { ...atBase, changedPaths }))?.path ?? citation.path;
  }
  return moved;
}

/** Told without parsing any file that this change leaves alone. If not, the content has the finding exactly where the base does. */
async function isTouched({ change, finder }: Judged, finding: FindingEntry): Promise<boolean> {
  if (marksOf(finding).some(({ citation }) => dueUnder(change, citation.path))) return true;
  const own = finding.code.citation.path;
  // Its definition may have come here, rewritten, from a file that is no more.
  if (!finder.content.read(own)) return true;
  const read = (path: string) => path === own ? undefined : finder.content.read(path);
  return await finder.find(finding.code, undefined, { ...finder.content, read }) !== undefined;
}
