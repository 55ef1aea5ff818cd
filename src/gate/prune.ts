// Chooses which old sessions can go without changing what the gate would rule.
import { Refusal } from "../base/refusal.ts";
import { listSome } from "../base/text.ts";
import { type Evidence, unsettledIn } from "../debate/standing/ledger.ts";
import { isHeld } from "../debate/standing/records.ts";
import { counts, type Issue } from "../debate/state/issue.ts";
import { issuesOf, type Session } from "../debate/state/session.ts";
import { ContentEvidence } from "../review/standing/content_evidence.ts";
import { openWorkspace } from "../review/open_project.ts";
import type { Services } from "../review/services.ts";

interface OldSession {
  id: string;
  /** Why it stays. Absent if it can go. */
  keptBecause?: string;
  /** What goes with it that a person may want to know of. */
  note?: string;
}

/** The sessions last changed before `cutoff`, in milliseconds since 1970. `force` keeps only those of Elenchus 1.3. */
export async function oldSessions(services: Services, cutoff: number, force: boolean): Promise<OldSession[]> {
  const ids = services.store.sessions.ids();
  const old = new Set(ids.filter((id) => services.store.sessions.modifiedAt(id) <= cutoff));
  const legacy = new Set(ids.filter((id) => services.sessions.isLegacy(id)));
  const kept = new Map([...legacy].map((id) => [id, "saved by Elenchus 1.3, and never changed"]));
  if (old.size === 0 || force) return [...old].map((id) => ({ id, keptBecause: kept.get(id) }));

  const { sessions, unreadable } = await services.sessions.loadAll(ids.filter((id) => !legacy.has(id)));
  for (const { id } of unreadable) kept.set(id, "it cannot be read, so it may hold a finding");
  const withIssues = sessions.filter(({ issues, undone }) => issues.size + undone.length > 0)
    .sort((a, b) => a.createdAt < b.createdAt ? -1 : 1);
  for (const [root, history] of Map.groupBy(withIssues, ({ workspace }) => workspace)) {
    for (const [id, reason] of await reliedOn(history, old, evidenceIn(services, root))) kept.set(id, reason);
  }
  const notes = new Map(withIssues.map((session) => [session.id, noteOn(session)]));
  return [...old].map((id) => ({ id, keptBecause: kept.get(id), note: notes.get(id) }));
}

/** Undefined when the workspace cannot be opened, as on a disk that is not mounted. */
function evidenceIn(services: Services, root: string): Evidence | undefined {
  try {
    const project = { services, workspace: openWorkspace(services, root), work: {} };
    return new ContentEvidence(project, { head: {}, changedPaths: [] });
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** Tries the old sessions oldest first, so that a finding goes before the dismissal that settles it. */
async function reliedOn(
  history: readonly Session[],
  old: ReadonlySet<string>,
  evidence: Evidence | undefined,
): Promise<Map<string, string>> {
  const candidates = history.filter(({ id }) => old.has(id));
  if (!evidence) {
    const reason = "its folder cannot be opened to check whether its confirmed findings still stand";
    return new Map(history.some(noteOn) ? candidates.map(({ id }) => [id, reason]) : []);
  }
  const standingIn = async (sessions: readonly Session[]) => {
    const standing = (await unsettledIn(sessions, evidence)).filter((found) =>
      found.place && found.isHeld && !found.isPreExisting
    );
    return new Map(standing.map(({ issue }) => [`${issue.fingerprint} ${issue.severity}`, issue]));
  };
  const before = await standingIn(history);
  const kept = new Map<string, string>();
  let remaining = history;
  for (const session of candidates) {
    const rest = remaining.filter((other) => other !== session);
    const after = await standingIn(rest);
    const [lost, revived] = [onlyIn(before, after), onlyIn(after, before)];
    if (lost) kept.set(session.id, `the only record of confirmed ${lost}, whose code is still there`);
    else if (revived) kept.set(session.id, `it settles ${revived}, which another session confirmed`);
    else remaining = rest;
  }
  return kept;
}

function onlyIn(these: ReadonlyMap<string, Issue>, those: ReadonlyMap<string, Issue>): string {
  return listSome([...these].filter(([key]) => !those.has(key)).map(([, { id }]) => id), 5);
}

function noteOn(session: Session): string | undefined {
  const open = issuesOf(session).filter((issue) => counts(issue) && isHeld(issue)).map(({ id }) => id);
  return open.length > 0
    ? `it confirmed ${listSome(open, 5)}, since changed, settled or recorded elsewhere`
    : undefined;
}
