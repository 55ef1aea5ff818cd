// Which findings of a repository's sessions some content has still to answer for.
import type { Citation } from "../state/citation.ts";
import { isOpen } from "../state/issue.ts";
import type { Session } from "../state/session.ts";
import { type Answers, Rulings } from "./answers.ts";
import { isHeld, type Recorded, recordsOf, type Unsettled } from "./records.ts";

/** What the ledger asks about the content that is judged. */
export interface Evidence {
  /** Without one, "pre-existing" only means older than whatever base a session chose, which settles nothing. */
  hasMergeBase: boolean;
  /** Where the content has the flawed code. */
  placeOf(recorded: Recorded): Promise<Citation | undefined>;
  /** Whether the content, which has the code of `flawed`, also has the fix over which `closed` was closed. */
  hasFix(closed: Recorded, flawed: Recorded): Promise<boolean>;
  /** Whether a session's ruling that the flaw is older than the change holds for the change that is judged. */
  isPreExisting(recorded: Recorded): Promise<boolean>;
  isOfBranch(session: Session): Promise<boolean>;
}

/** One entry for each record, oldest first. `sessions` run from oldest to newest. */
export async function unsettledIn(sessions: readonly Session[], evidence: Evidence): Promise<Unsettled[]> {
  const records = sessions.flatMap(recordsOf);
  const rulings = new Rulings(records);
  const found = new Map<Recorded, Unsettled>();
  for (const alike of Map.groupBy(records, ({ issue }) => issue.fingerprint).values()) {
    const changed: Recorded[] = [];
    let isStanding = false;
    for (const recorded of alike.filter(isLive)) {
      const answers = rulings.answersTo(recorded);
      if (answers.isSettled || await isRuledOlder(answers, evidence)) continue;
      const place = await evidence.placeOf(recorded);
      if (!place) changed.push(recorded);
      else if (!await isFixed(recorded, answers, evidence)) {
        const isPreExisting = await evidence.isPreExisting(recorded);
        found.set(recorded, { ...recorded, place, isHeld: isHeld(recorded.issue), isPreExisting });
        isStanding ||= isHeld(recorded.issue);
      }
    }
    if (isStanding || changed.length === 0) continue;
    // Only the branch's latest word on a finding counts: an earlier change of its code has been checked since.
    const latest = await latestOfBranch(alike, evidence);
    for (const recorded of changed) {
      const { issue, session } = recorded;
      if (session !== latest || !isOpen(issue) || issue.introduced === false) continue;
      if (rulings.answersTo(recorded).fixed.some((closed) => closed.session === session)) continue;
      found.set(recorded, { ...recorded, isHeld: isHeld(issue), isPreExisting: false });
    }
  }
  return records.flatMap((recorded) => found.get(recorded) ?? []);
}

/** A tool's result that nobody confirmed is no finding. */
function isLive({ issue, undoneAt }: Recorded): boolean {
  return isHeld(issue) || (isOpen(issue) && !undoneAt && !issue.source);
}

async function isRuledOlder({ preExisting }: Answers, evidence: Evidence): Promise<boolean> {
  for (const other of preExisting) {
    if ((evidence.hasMergeBase || other.issue.carriedFrom) && await evidence.isPreExisting(other)) return true;
  }
  return false;
}

async function isFixed(recorded: Recorded, { fixed }: Answers, evidence: Evidence): Promise<boolean> {
  for (const closed of fixed) if (await evidence.hasFix(closed, recorded)) return true;
  return false;
}

async function latestOfBranch(records: readonly Recorded[], evidence: Evidence): Promise<Session | undefined> {
  for (const { session } of [...records].reverse()) if (await evidence.isOfBranch(session)) return session;
}
