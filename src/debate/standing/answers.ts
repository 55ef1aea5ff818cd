// What later rulings say to a recorded finding. A later session that merely omits it says nothing.
import { isAtLeast, isOpen, isSevere, type Issue, isUpholding, type Transition } from "../state/issue.ts";
import { confirmedAt, type Recorded } from "./records.ts";

export interface Answers {
  /** It was dismissed, graded lower, or handed on to findings that were judged. That holds for any content. */
  isSettled: boolean;
  /** Records of it that were closed over a fix. They answer only for content that has the fix. */
  fixed: Recorded[];
  /** Records of it that were ruled older than their change. */
  preExisting: Recorded[];
}

/** Records, linked by their fingerprints. */
export class Rulings {
  readonly #byFingerprint: Map<string, Recorded[]>;
  /** The few that can settle anything, so that a finding carried through many sessions costs no more than each. */
  readonly #answering: Map<string, Recorded[]>;

  constructor(records: readonly Recorded[]) {
    this.#byFingerprint = Map.groupBy(records, ({ issue }) => issue.fingerprint);
    this.#answering = Map.groupBy(records.filter(mayAnswer), ({ issue }) => issue.fingerprint);
  }

  answersTo(recorded: Recorded): Answers {
    const answers: Answers = { isSettled: false, fixed: [], preExisting: [] };
    const since = lastHeld(recorded);
    for (const other of this.#answering.get(recorded.issue.fingerprint) ?? []) {
      if (other.undoneAt && other.issue !== recorded.issue) continue;
      const steps = other.issue.transitions.filter(({ at }) => at > since);
      if (steps.length === 0 || isLesserClaim(other.issue, recorded.issue)) continue;
      if (isClosedOverFix(other.issue)) answers.fixed.push(other);
      else if (steps.some((step) => this.#settles(step, other, recorded.issue))) answers.isSettled = true;
      if (isOlderToo(other.issue, recorded.issue) && steps.some(isUpholding)) answers.preExisting.push(other);
    }
    return answers;
  }

  /** Whether this step in the life of `other` answers for `issue`. Raising it again as less severe does not. */
  #settles(step: Transition, other: Recorded, issue: Issue): boolean {
    const { severity } = issue;
    if (step.to === "DISMISSED") {
      return !other.issue.withdrawn || (isSameClaim(other.issue, issue) && !confirmedAt(issue));
    }
    if (isUpholding(step) && other.issue.minor) return other.issue !== issue && !isSevere(severity);
    if (step.severity && isAtLeast(step.severity.from, severity) && !isAtLeast(other.issue.severity, severity)) {
      return true;
    }
    const isHandedOn = step.to === "MERGED" || step.to === "SPLIT";
    return isHandedOn && isAtLeast(other.issue.severity, severity) && this.#isJudged(heirsOf(other));
  }

  /** Whether each has been upheld or closed, in its own session or in one that carried it over. */
  #isJudged(heirs: readonly Recorded[]): boolean {
    return heirs.every((heir) => {
      const { issue, session } = heir;
      if (issue.status === "MERGED" || issue.status === "SPLIT") return this.#isJudged(heirsOf(heir));
      if (!isOpen(issue) || confirmedAt(issue)) return true;
      return this.#byFingerprint.get(issue.fingerprint)!
        .filter((later) => !later.undoneAt && later.issue.carriedFrom && later.session.createdAt > session.createdAt)
        .some((later) => this.#isJudged([later]));
    });
  }
}

/** A finding that is dismissed after its code was changed says nothing of the code as it was. */
function isClosedOverFix({ status, fix, withdrawn, transitions }: Issue): boolean {
  if (status !== "DISMISSED") return status === "RESOLVED";
  // Code that changes after the dismissal gives it a `fix` too, but no step.
  const lastChange = transitions.findLastIndex(({ action }) => action === "FIX" || action === "CODE_CHANGED");
  return Boolean(fix) && !withdrawn && lastChange > transitions.findLastIndex(isUpholding);
}

/** On changed lines, a ruling of pre-existing cannot undo an earlier review's, nor speak for a graver claim. */
function isOlderToo(ruled: Issue, issue: Issue): boolean {
  if (ruled.introduced !== false) return false;
  return !ruled.preExistingAt || (!confirmedAt(issue) && isAtLeast(ruled.severity, issue.severity));
}

/** Claims about the same lines share a fingerprint. What became of a mild one says nothing of a grave one. */
function isLesserClaim(other: Issue, issue: Issue): boolean {
  if (!isSevere(issue.severity) || other.summary === issue.summary) return false;
  return !isSevere(other.severity) && !other.transitions.some(({ severity }) => severity && isSevere(severity.from));
}

/** A carried finding keeps the step that raised it. */
function isSameClaim(one: Issue, other: Issue): boolean {
  return one.transitions[0].at === other.transitions[0].at && one.summary === other.summary;
}

function mayAnswer({ issue }: Recorded): boolean {
  return !isOpen(issue) || issue.introduced === false || issue.minor || issue.transitions.some((step) => step.severity);
}

/** Only what happened after this time can settle the record. */
function lastHeld({ issue, session, undoneAt }: Recorded): string {
  if (!isOpen(issue)) return confirmedAt(issue) ?? "";
  return undoneAt ?? session.ended?.at ?? session.updatedAt;
}

/** The issues that it was merged or split into. */
function heirsOf({ issue, session, undoneAt }: Recorded): Recorded[] {
  const undone = session.undone.find(({ at }) => at === undoneAt)?.issues ?? [];
  return (issue.mergedInto ? [issue.mergedInto] : issue.splitInto ?? []).flatMap((id) => {
    const heir = undone.find((candidate) => candidate.id === id) ?? session.issues.get(id);
    return heir ? [{ issue: heir, session, undoneAt }] : [];
  });
}
