// Whether the record lets a change through. It checks the record, not the reviewer's judgement.
import { clip } from "../../base/text.ts";
import { driftOf, type FilesNow, type GateReason, jointCoverage, type Minimums, shortfallsOf } from "./coverage.ts";
import { confirmedAt, newestOfEach, type Recorded, type Unsettled } from "../../debate/standing/records.ts";
import { bySeverity, isAtLeast, isOpen, type Issue, type Severity } from "../../debate/state/issue.ts";
import { formatLocation } from "../../debate/state/location.ts";
import { issuesOf, type Session } from "../../debate/state/session.ts";

export interface Policy extends Minimums {
  failOn: Severity;
}

export interface GateFacts {
  session: Session;
  /** The workspace's other sessions, oldest first. */
  others: readonly Session[];
  /** Sessions that cannot be read, and may be this workspace's. */
  unreadable: readonly GateReason[];
  /** The fingerprints of the risks that the team accepts. */
  accepted: ReadonlySet<string>;
  files: FilesNow;
  unsettled: readonly Unsettled[];
  /** The ids of the session's own findings that are older than the change. */
  preExisting: ReadonlySet<string>;
}

export interface GateRuling {
  /** 1: the code is known to be flawed. 2: the record does not show that it is sound. */
  exitCode: 0 | 1 | 2;
  flaws: GateReason[];
  gaps: GateReason[];
  /** Findings that were confirmed only after the session had ended. They are shown, and are not its to answer for. */
  later: GateReason[];
  /** The other sessions that cover part of the change. */
  helpers: Session[];
}

export function ruleOn(facts: GateFacts, policy: Policy): GateRuling {
  const { session, others, files } = facts;
  const coverage = files.mergeBase
    ? jointCoverage(session, [...others].reverse(), files, policy)
    : { gaps: driftOf(session, files), helpers: [] };
  const gaps = [...facts.unreadable, ...shortfallsOf(session, policy), ...coverage.gaps];
  const { flaws, later } = flawsOf(facts, coverage.helpers, policy);
  return { exitCode: flaws.length > 0 ? 1 : gaps.length > 0 ? 2 : 0, flaws, gaps, later, helpers: coverage.helpers };
}

function flawsOf(
  facts: GateFacts,
  helpers: readonly Session[],
  { failOn }: Policy,
): Pick<GateRuling, "flaws" | "later"> {
  const { session, accepted, unsettled, preExisting } = facts;
  const matters = (issue: Issue) => isAtLeast(issue.severity, failOn) && !accepted.has(issue.fingerprint);
  const own = issuesOf(session).filter((issue) => isOpen(issue) && matters(issue) && !preExisting.has(issue.id));
  // A session that vouches for part of the change brings its open findings along, confirmed or not.
  const isHelpers = ({ issue, session, undoneAt }: Recorded) => helpers.includes(session) && !undoneAt && isOpen(issue);
  const named = new Set(own.map(({ fingerprint }) => fingerprint));
  const standing = unsettled.filter((found) =>
    found.place && !found.isPreExisting && matters(found.issue) && (found.isHeld || isHelpers(found)) &&
    !named.has(found.issue.fingerprint)
  );
  const isLater = (recorded: Recorded) =>
    session.ended !== undefined && !isHelpers(recorded) &&
    (confirmedAt(recorded.issue) ?? recorded.issue.transitions[0].at) > session.ended.at;
  const reasonsFor = (found: Unsettled[]) =>
    newestOfEach(found).sort((a, b) => bySeverity(a.issue, b.issue)).map(standingReason);
  const flaws = [
    ...(session.ended?.verdict === "FAIL" ? [{ code: "FAILED", message: "The review ended with FAIL." }] : []),
    ...own.sort(bySeverity).map((issue) => ownReason(issue)),
    ...reasonsFor(standing.filter((recorded) => !isLater(recorded))),
  ];
  return { flaws, later: reasonsFor(standing.filter(isLater)) };
}

function describe({ severity, id, summary, fingerprint }: Issue, location: string): string {
  return `${severity} ${id} at ${location}: ${clip(summary, 200)} (fingerprint ${fingerprint})`;
}

function ownReason(issue: Issue): GateReason {
  const asides = [
    ...(issue.acceptedRisk === undefined ? [] : [" The settings that apply to this gate do not accept it."]),
    ...(issue.introduced === false ? [" It was ruled pre-existing, but its code is not in this merge base."] : []),
  ];
  return { code: "FINDING", message: `${describe(issue, formatLocation(issue.citation))}.${asides.join("")}` };
}

function standingReason({ issue, session, undoneAt, place }: Unsettled): GateReason {
  const history = `${confirmedAt(issue) ? "Confirmed" : "Open"} in ${session.id}${undoneAt ? " and rolled back" : ""}`;
  const state = issue.status === "RESOLVED"
    ? "its fix has been undone"
    : "nobody has dismissed it, and its code is the same";
  return {
    code: "STANDING",
    message: `${describe(issue, formatLocation(place!))}. ${history}; ${state}.`,
  };
}
