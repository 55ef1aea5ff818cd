// Chooses the findings that some content can have to answer for, and asks the ledger where each stands.
import { isWithin } from "../../base/is_within.ts";
import { isEarlierPush } from "../../ledger/change.ts";
import type { FindingEntry, ReviewEntry } from "../../ledger/entries.ts";
import { claimKey, findingKey, findingKeys, keysOfFinding, rowsWith } from "../../ledger/index.ts";
import { type Standing, standingsOf } from "../../ledger/standing.ts";
import { ContentEvidence } from "./evidence.ts";
import type { Judged } from "./judged.ts";
import type { Ledger } from "./open_ledger.ts";
import { isTouched, underNamesOfBase } from "./whereabouts.ts";

/** Those in the change's own files, and those of its own reviews, which are among `readings`. */
export async function standingIn(
  ledger: Ledger,
  judged: Judged,
  readings: readonly ReviewEntry[],
): Promise<Standing[]> {
  const { change, target } = judged;
  const evidence = new ContentEvidence(judged);
  const withFindings = ledger.rows.filter(({ hasFindings }) => hasFindings);
  if (withFindings.length === 0) return [];
  const wanted = new Set(readings.filter(evidence.isOfChange).flatMap(({ findings }) => findings));
  for (const { findings } of readings.filter((review) => isEarlierPush(review, change))) {
    for (const finding of findings) if (finding.question) wanted.add(finding);
  }
  if (change.base) {
    const keys = new Set(findingKeys(change));
    for (const review of await ledger.entriesOf(rowsWith(withFindings, keys))) {
      for (const finding of review.findings) {
        if (wanted.has(finding) || !keysOfFinding(finding).some((key) => keys.has(key))) continue;
        // A review of this change is not among the readings once its new files are renamed.
        if (evidence.isOfChange(review) || await isTouched(judged, await underNamesOfBase(judged, finding))) {
          wanted.add(finding);
        }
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
      const mayBeRenamed = change.base && claims.has(finding.claim) && !evidence.isOfChange(review);
      findings.push(mayBeRenamed ? await underNamesOfBase(judged, finding) : finding);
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
  ledger: Ledger,
  judged: Judged,
  known: readonly Standing[],
  most: number,
): Promise<{ standings: Standing[]; unseen: number }> {
  const rows = judged.change.base ? ledger.rows.filter(({ hasOpen }) => hasOpen) : [];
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
