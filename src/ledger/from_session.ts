// What a session has read, as an entry of the ledger.
import { hashOf } from "../base/hash.ts";
import { isWithin } from "../base/is_within.ts";
import { mergeRanges } from "../base/range.ts";
import { counts, type Issue } from "../debate/state/issue.ts";
import { heldAfterRollback } from "../debate/state/rolled_back.ts";
import { gitBaseOf, isDebated, issuesOf, rigourOf, type Session } from "../debate/state/session.ts";
import { type FileChange, isRead, type PlannedFile, sitesToRead, type Unit, unreadSource } from "../plan/plan.ts";
import { without } from "../plan/units.ts";
import { diffOf, rulesOf, wordDigests } from "./digest.ts";
import type { ChangeReading, FileReading, Reading } from "./entries.ts";

/** The masked lines of the version of a file that has this hash, if the session kept them. */
export type LinesOf = (hash: string | undefined) => readonly string[] | undefined;

const KEPT_EDITS = 6;
/** Rewriting a longer change leaves some line of it as it was. */
const SHORT_CHANGE_LINES = 3;

export function readingOf(session: Session, linesOfCopy: LinesOf): Reading {
  const { id, createdAt, updatedAt, target, triage, head, ended, plan, project, requirements } = session;
  const isExplained = issuesOf(session).some((issue) => counts({ ...issue, decision: null })) ||
    heldAfterRollback(session).length > 0;
  // A FAIL that no finding explains is a doubt, and so is a grave finding that was rejected and never sent again.
  const doubtsAll = (ended?.verdict === "FAIL" && !isExplained) || (ended !== undefined && session.lost.length > 0);
  const imprints = new Map(Object.entries(ended?.imprints ?? {}));
  const files: [string, FileReading][] = [];
  for (const file of triage ? [] : plan.files.values()) {
    const extent = extentOf(session, file);
    // A file that is tracked only because a finding cites it was never read.
    if (!extent && file.units.length === 0) continue;
    const read = isDebated(session, file.path) ? mergeRanges(file.units.filter(isRead)) : [];
    files.push([file.path, {
      hash: file.hash,
      lines: file.lines,
      read: read.map(({ startLine, endLine }) => [startLine, endLine]),
      extent,
      isDoubted: (extent && doubtsAll) || file.doubt !== undefined || undefined,
      change: file.change && changeReading(file.change, linesOfCopy(file.hash), linesOfCopy(file.change.baseHash)),
      imprint: imprints.get(file.path),
    }]);
  }
  return {
    id,
    startedAt: createdAt,
    at: ended?.at ?? updatedAt,
    target,
    isTriage: triage && true,
    commit: ended?.commit ?? head.commit,
    base: gitBaseOf(session)?.commit,
    ending: ended && { verdict: ended.verdict, blockers: ended.blockers },
    mode: rigourOf(session),
    modeNote: noteOnMode(session),
    tier: plan.tier ?? "exhaustive",
    readers: session.settings.readers,
    vouchers: session.vouchers,
    requirements,
    rules: project.rules ?? rulesOf([["", project.guidance]]),
    unrecorded: project.rules ? undefined : session.repository ? ["folder-rules"] : ["folder-rules", "notes"],
    files: Object.fromEntries(files),
    uses: ended?.uses,
    affectedOmitted: session.affectedOmitted,
    unread: unreadSource(plan),
  };
}

function extentOf({ base, target }: Session, file: PlannedFile): FileReading["extent"] {
  if (!isWithin(file.path, target) || (base?.kind === "git" && !file.change)) return undefined;
  const hasGaps = without(sitesToRead(file), file.units).length > 0;
  const left = file.units.filter((unit) => !isAccountedFor(unit));
  if (hasGaps || left.some(({ saving }) => saving !== "too-long")) return "part";
  return left.length > 0 ? "all-that-can-be-served" : "all";
}

/** What a tier leaves out is answered for by the review's tier. */
function isAccountedFor(unit: Unit): boolean {
  return isRead(unit) || (unit.state === "skipped" && (unit.saving === "baseline" || unit.saving === "tier"));
}

function changeReading(
  { baseHash, from, note, hunks }: FileChange,
  lines: readonly string[] = [],
  baseLines: readonly string[] = [],
): ChangeReading {
  const { added, edits, codeEdits } = diffOf({ hunks, lines, baseLines });
  const longest = added.length <= SHORT_CHANGE_LINES && added.toSorted((a, b) => b.length - a.length)[0];
  return {
    baseHash,
    from,
    note,
    hunks: hunks.map(({ oldStart, oldCount, newStart, newCount }) => [oldStart, oldCount, newStart, newCount]),
    edits: edits.slice(0, KEPT_EDITS),
    codeEdits: codeEdits.length < edits.length ? codeEdits.slice(0, KEPT_EDITS) : undefined,
    words: longest ? wordDigests(longest) : undefined,
  };
}

function noteOnMode(session: Session): string | undefined {
  const mode = rigourOf(session);
  if (mode === session.settings.mode) return undefined;
  if (mode === session.inheritedMode) return `It relies on what a ${mode} review read`;
  return `With fewer rounds than ${session.settings.mode} asks for, the mode counts as ${mode}`;
}

/** A carried finding keeps the step that raised it, and its summary. */
export function claimOf({ claim, transitions, summary, fingerprint }: Issue): string {
  return claim ?? hashOf([transitions[0].at, summary, fingerprint].join("\n")).slice(0, 16);
}
