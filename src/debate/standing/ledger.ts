// Which findings of a workspace's sessions nobody has settled. A later session that merely omits one settles nothing.
import type { LineRange } from "../../base/range.ts";
import type { Citation } from "../state/citation.ts";
import { flawedCode, isAtLeast, isOpen, type Issue, isUpholding, type Transition } from "../state/issue.ts";
import { issuesOf, type Session } from "../state/session.ts";

/** An issue as one session recorded it. */
export interface Recorded {
  issue: Issue;
  session: Session;
  /** When a rollback took it back. */
  undoneAt?: string;
}

/** The workspace as it is now. */
export interface CodeNow {
  /** Whether the file is there, and can be read as source. */
  has(path: string): boolean;
  /** Where a file holds the cited code. */
  locate(citation: Citation, path: string): LineRange | undefined;
  /** The files that one which is gone may have been renamed to. */
  newPaths: readonly string[];
  /** Without one, "pre-existing" only means older than whatever base a session chose, which settles nothing. */
  hasMergeBase?: boolean;
  /** Whether a session's ruling that the flaw is older than the change holds for the change that is being gated. */
  isPreExisting(recorded: Recorded): boolean;
}

/** When a judge last upheld the issue. A challenge that nobody conceded does not take that back. */
export function confirmedAt({ transitions }: Issue): string | undefined {
  return transitions.findLast(isUpholding)?.at;
}

/** The issues of some sessions, undone ones included, linked by their fingerprints. */
export class Ledger {
  readonly #all: Recorded[];
  readonly #byFingerprint: Map<string, Recorded[]>;
  /** The few that can settle anything, so that a finding carried through many sessions costs no more than each. */
  readonly #answers: Map<string, Recorded[]>;
  readonly #code: CodeNow;

  constructor(sessions: readonly Session[], code: CodeNow) {
    this.#all = sessions.flatMap((session) => [
      ...session.undone.flatMap(({ issues, at }) => issues.map((issue) => ({ issue, session, undoneAt: at }))),
      ...issuesOf(session).map((issue) => ({ issue, session })),
    ]);
    this.#byFingerprint = Map.groupBy(this.#all, ({ issue }) => issue.fingerprint);
    this.#answers = Map.groupBy(this.#all.filter(mayAnswer), ({ issue }) => issue.fingerprint);
    this.#code = code;
  }

  /** Those of the `wanted` records that have not been settled since, and whose code is still the same. */
  standing(wanted: (recorded: Recorded) => boolean): Recorded[] {
    return this.#all.filter((recorded) =>
      wanted(recorded) && !this.#code.isPreExisting(recorded) && !this.#isSettled(recorded) && this.placeOf(recorded)
    );
  }

  /** Where the flawed code is now. A flaw in a removal is still there for as long as the removed code is not. */
  placeOf({ issue, session }: Recorded): Citation | undefined {
    const flawed = flawedCode(issue);
    if (flawed.base) return this.#find(flawed, flawed.path) ? undefined : flawed;
    if (this.#code.has(flawed.path)) return this.#find(flawed, flawed.path);
    for (const path of this.#code.newPaths) {
      const place = session.plan.files.has(path) ? undefined : this.#find(flawed, path);
      if (place) return place;
    }
  }

  #find(citation: Citation, path: string): Citation | undefined {
    const range = this.#code.locate(citation, path);
    return range && { ...citation, ...range, path };
  }

  #isSettled(recorded: Recorded): boolean {
    const since = lastHeld(recorded);
    return (this.#answers.get(recorded.issue.fingerprint) ?? [])
      .filter((other) => !other.undoneAt || other.issue === recorded.issue)
      .some((other) => other.issue.transitions.some((step) => step.at > since && this.#settles(step, other, recorded)));
  }

  /** Whether this step in the life of `other` answers for `recorded`. Raising it again as less severe does not. */
  #settles(step: Transition, other: Recorded, { issue: { severity } }: Recorded): boolean {
    if (step.to === "DISMISSED") return true;
    if (step.action === "RESOLVE") return !this.#isFixUndone(other.issue);
    if (isUpholding(step) && this.#code.isPreExisting(other) && (this.#code.hasMergeBase || other.issue.carriedFrom)) {
      return true;
    }
    if (step.severity && isAtLeast(step.severity.from, severity) && !isAtLeast(other.issue.severity, severity)) {
      return true;
    }
    const isHandedOn = step.to === "MERGED" || step.to === "SPLIT";
    return isHandedOn && isAtLeast(other.issue.severity, severity) && this.#isJudged(heirsOf(other));
  }

  /** The fix rewrote the flawed code, and what it wrote is gone again. The caller checks that the flaw is back. */
  #isFixUndone(issue: Issue): boolean {
    const { citation } = issue;
    if (flawedCode(issue).digest === citation.digest) return false;
    return citation.code.length === 0 || !this.#find(citation, citation.path);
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

function mayAnswer({ issue }: Recorded): boolean {
  return !isOpen(issue) || issue.introduced === false || issue.transitions.some((step) => step.severity);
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
