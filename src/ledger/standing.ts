// Whether a finding stands on some content, awaits the Critic, or is closed there: the one rule.
import type { Citation } from "../debate/state/citation.ts";
import { isAtLeast, isSevere, SEVERITIES, type Severity } from "../debate/state/issue.ts";
import { answersFor, type Change, isOver, mayHaveCaused } from "./change.ts";
import { type Closure, fileIn, type FindingEntry, type ReviewEntry } from "./entries.ts";

/** A finding, with the review that recorded it so. */
export interface Recorded {
  finding: FindingEntry;
  review: ReviewEntry;
}

export interface Standing extends Recorded {
  /**
   * `stands`: its code is in the content. `older`: it stands in the merge base just as well. `awaits`: its code is gone
   * from a definition that the change rewrites, or the change has reworked its cause, and no Critic has checked how.
   */
  state: "stands" | "older" | "awaits" | "closed";
  /** Where its code is, or what took its place. */
  place: Citation;
  /** After the lower grades that hold here. */
  severity: Severity;
  isMinor: boolean;
  /** Whether any review of this very change recorded it. */
  isOfChange: boolean;
  /** The first record since a judge last upheld it. What has changed since that review may be a fix. */
  since: Recorded;
  closedBy?: Closure;
  /** The closures whose grounds the content lacks. */
  lapsed: Closure[];
  /** Of one that awaits, though its code is in the merge base as it was: what became of the code that led to it. */
  cause?: Rework;
  /** Of one that awaits: nothing but a `Rework` ties it to the content. */
  isGuess?: boolean;
}

/** What a change has made of the code behind a finding, by both moving and rewriting it. */
export interface Rework {
  /** The new code that is most like it. */
  place: Citation;
  /** The files that it was in. */
  paths: string[];
  /** It was the flawed code itself, and not code that led to older lines. */
  isOfFlaw: boolean;
}

/** No review that has it was heard to the end, so a reader may not see it yet. */
export function isStillSealed({ review, since }: Standing): boolean {
  return Boolean(review.isSealed && since.review.isSealed);
}

/** What the rule asks about the content that is judged. */
export interface Evidence {
  judged: { change: Change; isOfChange(review: ReviewEntry): boolean };
  /** Where the content has the flaw. */
  placeOf(recorded: Recorded): Promise<Citation | undefined>;
  /** Of a flaw that is gone: what stands in its place, if the change rewrites the definition that held it. */
  rewriteOf(recorded: Recorded, isOfChange: boolean): Promise<Citation | undefined>;
  reworkOf(recorded: Recorded): Promise<Rework | undefined>;
  /** `flaw` is where the content has it, if it does. */
  hasGrounds(closure: Closure, flaw?: Citation): Promise<boolean>;
  /** Whether the merge base has the flaw too, with none of these closures' grounds. */
  standsInBase(finding: FindingEntry, flaw: Citation, closures: readonly Closure[]): Promise<boolean>;
}

/** One for each claim that the content has anything to do with. `reviews` must hold every record of those claims. */
export async function standingsOf(
  reviews: readonly ReviewEntry[],
  evidence: Evidence,
  isWanted: (finding: FindingEntry) => boolean = () => true,
): Promise<Standing[]> {
  const records = reviews.toSorted((a, b) => a.startedAt < b.startedAt ? -1 : 1)
    .flatMap((review) => review.findings.map((finding) => ({ finding, review })));
  const rulings = new Rulings(records);
  const guessed = new Set(records.filter((one) => !isSure(one)).map(({ finding }) => finding.fingerprint));
  const sureRulings = new Rulings(records.filter(isSure));
  const standings: Standing[] = [];
  for (const ofClaim of Map.groupBy(records, ({ finding }) => finding.claim).values()) {
    if (!ofClaim.some(({ finding }) => isWanted(finding))) continue;
    let standing = await standingOf(ofClaim, rulings, evidence);
    if (ofClaim.some(({ finding }) => guessed.has(finding.fingerprint)) && ofClaim.some(isSure)) {
      standing = despiteGuesses(standing, await standingOf(ofClaim.filter(isSure), sureRulings, evidence));
    }
    if (standing) standings.push(standing);
  }
  return standings;
}

/** A ruling on a guess may be about unrelated code, so it closes nothing that is owed by the `sure` records alone. */
function despiteGuesses(standing: Standing | undefined, sure: Standing | undefined): Standing | undefined {
  if (sure?.state === "stands" || (sure?.state === "awaits" && !sure.isGuess)) {
    return standing?.state === "stands" && byWeight(standing, sure) <= 0 ? standing : sure;
  }
  // It stays a guess, however many reviews carry it, until one upholds it.
  const isStillGuess = standing?.state === "awaits" && !isSure(standing) && isCarried(standing);
  return isStillGuess ? { ...standing, isGuess: true } : standing;
}

function isSure({ finding }: Recorded): boolean {
  return !finding.isGuessed;
}

/** `records` are those of one claim, oldest first. Each may cite another version of the code. */
async function standingOf(
  records: readonly Recorded[],
  rulings: Rulings,
  evidence: Evidence,
): Promise<Standing | undefined> {
  const { judged } = evidence;
  const isOfChange = records.some(({ review }) => judged.isOfChange(review));
  const inHistory = (recorded: Recorded) => {
    const since = records.find(({ finding }) => finding.confirmedAt === recorded.finding.confirmedAt)!;
    return { ...recorded, isOfChange, since };
  };
  const present: Standing[] = [];
  for (const recorded of records) {
    const place = await evidence.placeOf(recorded);
    if (place) present.push(await weighed({ ...inHistory(recorded), place, state: "stands" }, rulings, evidence));
  }
  if (present.length === 0) return await awaiting(records.map(inHistory), rulings, evidence);

  const worst = present.toReversed().sort(byWeight)[0];
  if (worst.state === "closed") return worst;
  // The last word on this very change counts. What was said of other content leaves it to the merge base.
  const blaming = present.filter((standing) => blames(standing, evidence));
  // One that only resembles it may be a sibling's, whose ruling does not overturn this change's own.
  const own = blaming.findLast(({ review }) => answersFor(review, judged.change)) ?? blaming.at(-1);
  if (own && !own.finding.preExisting) return worst;
  const { finding } = own ?? present.at(-1)!;
  // What a guess was closed on may be unrelated code, which any change is free to edit.
  const lapsed = worst.lapsed.filter((closure) => !rulings.isOnGuess(closure));
  if (!await evidence.standsInBase(finding, worst.place, lapsed)) return worst;
  const cause = own || worst.isMinor ? undefined : await latestRework(present, evidence, { isOfFlaw: false });
  return { ...worst, state: cause ? "awaits" : "older", cause, isGuess: cause !== undefined };
}

async function latestRework(
  records: readonly Recorded[],
  evidence: Evidence,
  { isOfFlaw }: Pick<Rework, "isOfFlaw">,
): Promise<Rework | undefined> {
  for (const recorded of records.toReversed()) {
    const rework = await evidence.reworkOf(recorded);
    if (rework?.isOfFlaw === isOfFlaw) return rework;
  }
}

/** Whether a record holds this change to be the cause of the flaw. */
function blames(standing: Standing, evidence: Evidence): boolean {
  const { change, isOfChange } = evidence.judged;
  const { finding: { code: { citation } }, review, since } = standing;
  if (!isOfChange(review) || !mayHaveCaused(review, change)) return false;
  if (!isCarried(standing)) return true;
  // Its review took it in to have a rewrite checked, and said nothing of content that has the flaw.
  if ((fileIn(review, citation.path)?.hash ?? citation.hash) !== citation.hash) return false;
  // Nor did one that took it in because its cause had been reworked.
  if (!isSure(standing)) return false;
  // Once the change that it was raised about is over, a review that only carried it blames nothing else.
  return !isOver(since.review, change, since.finding.scope.at(-1));
}

/** It was raised, or last upheld, before this review. */
export function isCarried({ finding, review }: Recorded): boolean {
  return (finding.confirmedAt ?? finding.raisedAt) < review.startedAt;
}

async function awaiting(
  records: readonly (Recorded & Pick<Standing, "isOfChange" | "since">)[],
  rulings: Rulings,
  evidence: Evidence,
): Promise<Standing | undefined> {
  const latest = records.at(-1)!;
  const { isHeld, confirmedAt, status } = latest.finding;
  // A claim that was refuted before anybody upheld it was about that code alone.
  if (!isHeld || (!confirmedAt && status === "DISMISSED")) return undefined;
  // A review that carries a finding records it at its lower grade, whose grounds may have gone with the rewrite.
  const gravest = records.reduce((one, next) => isAtLeast(next.finding.severity, one.finding.severity) ? next : one);
  // Its file may have had other names, and this change may know it by any of them.
  let place: Citation | undefined;
  for (const named of Map.groupBy(records.toReversed(), ({ finding }) => finding.code.citation.path).values()) {
    const finding = { ...named[0].finding, severity: gravest.finding.severity };
    place ??= await evidence.rewriteOf({ ...named[0], finding }, latest.isOfChange);
  }
  const isGuess = place === undefined;
  place ??= (await latestRework(records, evidence, { isOfFlaw: true }))?.place;
  if (!place) return undefined;
  const standing = await weighed({ ...latest, place, state: "awaits", isGuess }, rulings, evidence);
  if (standing.state === "closed" || gravest === latest) return standing.isMinor ? undefined : standing;
  const { severity, isMinor, lapsed } = await weighed({ ...gravest, place, state: "awaits" }, rulings, evidence);
  return isMinor ? undefined : { ...standing, severity, isMinor, lapsed };
}

/** Applies the closures that hold. */
async function weighed(
  found: Recorded & Pick<Standing, "place" | "isOfChange" | "since" | "state" | "isGuess">,
  rulings: Rulings,
  evidence: Evidence,
): Promise<Standing> {
  const standing: Standing = { ...found, severity: found.finding.severity, isMinor: false, lapsed: [] };
  const flaw = found.state === "stands" ? found.place : undefined;
  for (const closure of rulings.closuresOf(found)) {
    const holds = !(flaw && closure.isAfterRewrite) && await evidence.hasGrounds(closure, flaw);
    if (!holds) standing.lapsed.push(closure);
    else if (closure.kind === "minor") standing.isMinor = !isSevere(standing.severity);
    else if (!closure.severity) return { ...standing, state: "closed", closedBy: closure };
    else if (isStepDown(closure.severity, standing.severity)) standing.severity = closure.severity.to;
  }
  return standing;
}

/** A second, lower grade builds on the first, and counts only while that one holds. */
function isStepDown({ from, to }: { from: Severity; to: Severity }, severity: Severity): boolean {
  return isAtLeast(from, severity) && isAtLeast(severity, to);
}

/** The weightiest first. */
function byWeight(a: Standing, b: Standing): number {
  const lightness = ({ state, isMinor, finding }: Standing) =>
    4 * Number(state === "closed") + 2 * Number(isMinor) + Number(!finding.isHeld);
  return lightness(a) - lightness(b) || SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
    Number(a.state === "awaits") - Number(b.state === "awaits");
}

/** Which closures speak of which record. A later review that merely omits a finding says nothing of it. */
class Rulings {
  readonly #byClaim: Map<string, Recorded[]>;
  /** By fingerprint, the few records that close anything. */
  readonly #closing: Map<string, Recorded[]>;
  readonly #onGuesses: Set<Closure>;

  constructor(records: readonly Recorded[]) {
    this.#byClaim = Map.groupBy(records, ({ finding }) => finding.claim);
    const closing = records.filter(({ finding }) => finding.closures.length > 0);
    this.#closing = Map.groupBy(closing, ({ finding }) => finding.fingerprint);
    this.#onGuesses = new Set(closing.flatMap(({ finding }) => finding.isGuessed ? finding.closures : []));
  }

  isOnGuess(closure: Closure): boolean {
    return this.#onGuesses.has(closure);
  }

  /** Oldest first. */
  closuresOf(recorded: Recorded): Closure[] {
    const closures: Closure[] = [];
    for (const other of this.#closing.get(recorded.finding.fingerprint) ?? []) {
      for (const closure of other.finding.closures) {
        if (speaksOf(recorded, other, closure) && this.#areJudged(closure.heirs ?? [])) closures.push(closure);
      }
    }
    return closures.sort((a, b) => a.at < b.at ? -1 : 1);
  }

  #areJudged(claims: readonly string[], seen: readonly string[] = []): boolean {
    return claims.every((claim) =>
      !seen.includes(claim) &&
      this.#byClaim.get(claim)?.some(({ finding: { confirmedAt, closures } }) =>
        confirmedAt ||
        closures.some(({ heirs = [], severity }) => !severity && this.#areJudged(heirs, [...seen, claim]))
      )
    );
  }
}

/** Whether a closure that was made on the record `other` speaks of `recorded`. */
function speaksOf({ finding, review }: Recorded, other: Recorded, closure: Closure): boolean {
  if (other.finding === finding) return true;
  if (other.finding.isUndone) return false;
  const isOverruled = closure.at <= (finding.confirmedAt ?? finding.raisedAt) && !finding.lapsed?.includes(closure.at);
  if (isOverruled) return false;
  if (other.finding.claim === finding.claim) return closure.kind !== "withdrawn" || !finding.confirmedAt;

  // Another claim about the same lines: raised again in other words, or a second flaw there.
  if (closure.kind === "withdrawn" || (other.review === review && !finding.isUndone)) return false;
  if (other.finding.summary === finding.summary) return true;
  // It may be a second flaw, so a severe one that a judge upheld waits for a ruling of its own.
  return !isSevere(finding.severity) || (isSevere(other.finding.severity) && !finding.confirmedAt);
}

/** A flaw that several reviews raised is one finding: that of the latest, unless an earlier one weighs more. */
export function onceEach<Item extends Standing>(items: readonly Item[], lightness: (item: Item) => number): Item[] {
  const chosen = new Set<Item>();
  const order = (a: Item, b: Item) =>
    lightness(a) - lightness(b) || byWeight(a, b) || (a.review.startedAt < b.review.startedAt ? 1 : -1);
  for (const alike of Map.groupBy(items, ({ finding }) => finding.fingerprint).values()) {
    const [first, ...rest] = alike.toSorted(order);
    chosen.add(first);
    for (const item of rest) if (item.review === first.review && !item.finding.isUndone) chosen.add(item);
  }
  return items.filter((item) => chosen.has(item));
}
