import { lineCount } from "../base/range.ts";
import { Refusal } from "../base/refusal.ts";
import { isOpen, type Issue } from "../debate/state/issue.ts";
import { issuesOf, type Mode, rigourOf, type Session, type Verdict } from "../debate/state/session.ts";
import { currentUnits, GONE, isRead, type PlannedFile } from "../plan/plan.ts";
import { isWithin } from "../base/is_within.ts";
import type { Store } from "../store/store.ts";

/** What has been reviewed in a workspace, for a differential review without git. */
export interface Baseline {
  savedAt: string;
  sessionId: string;
  verdict: Verdict;
  commit?: string;
  /** The targets of the sessions that it was saved from. */
  targets: string[];
  /** By path. `sessionId` names the session that holds a copy of that version, for as long as it is kept. */
  files: Record<string, { hash: string; sessionId: string; mode: Mode; debated: boolean }>;
  /** Open findings, so that a review with no changes does not turn a FAIL into a PASS. */
  findings: { issue: Issue; sessionId: string; target: string }[];
}

export function readBaseline(store: Store, workspace: string): Baseline | undefined {
  return store.baselines.read<Baseline>(workspace);
}

export function baselineEntry(baseline: Baseline | undefined, path: string): Baseline["files"][string] | undefined {
  return baseline && Object.hasOwn(baseline.files, path) ? baseline.files[path] : undefined;
}

/** Replaces what the baseline knows of the session's target, and keeps the rest. */
export function saveBaseline(store: Store, session: Session): Promise<Baseline> {
  const { id: sessionId, ended, target } = session;
  if (session.triage) {
    throw new Refusal("NOT_A_REVIEW", {
      problem: "A baseline stores what was reviewed, and a triage reviews no code.",
      next: "Call elenchus_start_session without findingsFile, and save that session.",
    });
  }
  if (!ended) {
    throw new Refusal("SESSION_NOT_ENDED", {
      problem: "A baseline stores a verdict, and this session has none yet.",
      next: "Call elenchus_end_session, then save the baseline.",
    });
  }
  return store.baselines.update<Baseline>(session.workspace, (earlier) => {
    const files = new Map(Object.entries(earlier?.files ?? {}).filter(([path]) => !isWithin(path, target)));
    for (const file of session.plan.files.values()) {
      if (!isWithin(file.path, target)) continue;
      const known = baselineEntry(earlier, file.path);
      const entry = isReviewed(session, file)
        ? {
          hash: file.hash,
          sessionId: known?.hash === file.hash && !wasServed(file) ? known.sessionId : sessionId,
          mode: rigourOf(session),
          debated: ended.blockers.length === 0,
        }
        : known;
      if (entry && entry.hash !== GONE) files.set(file.path, entry);
    }
    const judged = new Set(issuesOf(session).map(({ fingerprint }) => fingerprint));
    const stillStanding = (earlier?.findings ?? []).filter(({ issue }) => {
      const file = session.plan.files.get(issue.citation.path);
      return !judged.has(issue.fingerprint) && !(file && isReviewed(session, file) && wasServed(file));
    });
    const findings = [
      ...stillStanding,
      ...issuesOf(session).filter(isOpen).map((issue) => ({ issue, sessionId, target })),
    ];
    const { verdict, commit } = ended;
    const targets = [...(earlier?.targets ?? []).filter((known) => !isWithin(known, target)), target];
    return {
      savedAt: new Date().toISOString(),
      sessionId,
      verdict,
      commit,
      targets,
      files: Object.fromEntries(files),
      findings,
    };
  });
}

function wasServed(file: PlannedFile): boolean {
  return file.units.some(({ state }) => state === "served");
}

/** Whether all of the file has been read: in this session, or in part here and for the rest under the baseline. */
function isReviewed({ base }: Session, file: PlannedFile): boolean {
  if (!file.units.every((unit) => isRead(unit) || unit.saving === "baseline" && unit.state === "skipped")) return false;
  return base?.kind === "baseline" || currentUnits(file).reduce((sum, unit) => sum + lineCount(unit), 0) >= file.lines;
}

export interface BaselineView extends Pick<Baseline, "sessionId" | "verdict" | "savedAt" | "commit"> {
  files: number;
  openFindings: number;
}

export function baselineView({ savedAt, sessionId, verdict, commit, files, findings }: Baseline): BaselineView {
  return { sessionId, verdict, savedAt, commit, files: Object.keys(files).length, openFindings: findings.length };
}
