// Chooses which old sessions can go without changing what the gate would rule.
import { basename, dirname, join } from "node:path";
import { attempt } from "../base/attempt.ts";
import { listSome } from "../base/text.ts";
import { type Evidence, unsettledIn } from "../debate/standing/ledger.ts";
import { isHeld } from "../debate/standing/records.ts";
import type { Issue } from "../debate/state/issue.ts";
import { issuesOf, type Session } from "../debate/state/session.ts";
import { ContentEvidence } from "../review/standing/content_evidence.ts";
import type { Snapshot } from "../git/repository.ts";
import { openWorkspace, type Project } from "../review/open_project.ts";
import { repositoryKeyOf } from "../review/repository_id.ts";
import { tryRepository, withContent } from "../review/scope/repository.ts";
import type { Services } from "../review/services.ts";
import { countsUndecided } from "./rules/weigh_findings.ts";

interface OldSession {
  id: string;
  /** Why it stays. Absent if it can go. */
  keptBecause?: string;
  /** What goes with it that a person may want to know of. */
  note?: string;
}

/** Content that the gate may be asked about. */
interface Checkout {
  project: Project;
  snapshot?: Snapshot;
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
  for (
    const history of Map.groupBy(withIssues, ({ workspace, repository }) => repositoryKeyOf(workspace, repository))
      .values()
  ) {
    for (const [id, reason] of await neededOf(services, history, old)) kept.set(id, reason);
  }
  const notes = new Map(withIssues.map((session) => [session.id, noteOn(session)]));
  return [...old].map((id) => ({ id, keptBecause: kept.get(id), note: notes.get(id) }));
}

/** Those of one repository's old sessions that the gate needs, in any of its worktrees or on any of its branches. */
async function neededOf(
  services: Services,
  history: readonly Session[],
  old: ReadonlySet<string>,
): Promise<Map<string, string>> {
  const candidates = history.filter(({ id }) => old.has(id));
  const needed = new Map<string, string>();
  if (candidates.length === 0) return needed;
  const checkouts = await checkoutsOf(services, history);
  if (checkouts.length === 0) {
    const reason = "its folder cannot be opened to check whether its confirmed findings still stand";
    return new Map(history.some(noteOn) ? candidates.map(({ id }) => [id, reason]) : []);
  }
  // A finding that one branch keeps may need, on another, the session that settles it there.
  for (let known = -1; known < needed.size;) {
    known = needed.size;
    for (const { project, snapshot } of checkouts) {
      await withContent(project, snapshot, async (content) => {
        const evidence = new ContentEvidence(content, {
          head: {},
          changedPaths: await pathsChangedSince(content, history),
        });
        const left = candidates.filter(({ id }) => !needed.has(id));
        for (const [id, reason] of await reliedOn(history, left, evidence)) needed.set(id, reason);
      });
    }
    if (checkouts.length === 1) break;
  }
  return needed;
}

/** The folders that can still be opened, and the tip of each branch that was reviewed and is still there. */
async function checkoutsOf(services: Services, history: readonly Session[]): Promise<Checkout[]> {
  const roots = new Set(history.map(({ workspace }) => workspace));
  const { repository } = history.at(-1)!;
  // The main worktree outlives those that were made for one review.
  if (repository && basename(repository.commonDir) === ".git") {
    roots.add(join(dirname(repository.commonDir), repository.folder));
  }
  const checkouts: Checkout[] = [];
  for (const root of roots) {
    const workspace = attempt(() => openWorkspace(services, root));
    if (workspace) checkouts.push({ project: { services, workspace, work: {} } });
  }
  if (checkouts.length === 0) return checkouts;
  const { project } = checkouts[0];
  const branches = new Set(history.flatMap(({ head }) => head.branch ?? []));
  for (const branch of branches) {
    const commit = await tryRepository(project, (git) => git.resolve(`refs/heads/${branch}`));
    if (commit) checkouts.push({ project, snapshot: { commit } });
  }
  return checkouts;
}

/** Where flawed code may have moved to: what differs from the commit of the first session. */
async function pathsChangedSince(content: Project, [{ head: { commit } }]: readonly Session[]): Promise<string[]> {
  if (!commit) return [];
  const { workspace: { snapshot }, work } = content;
  const changes = await tryRepository(content, (git) => git.detailedChangesSince(commit, snapshot, work));
  return changes?.map(({ path }) => path) ?? [];
}

/** Tries the candidates oldest first, so that a finding goes before the dismissal that settles it. */
async function reliedOn(
  history: readonly Session[],
  candidates: readonly Session[],
  evidence: Evidence,
): Promise<Map<string, string>> {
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
  const open = issuesOf(session).filter((issue) => countsUndecided(issue) && isHeld(issue)).map((
    { id },
  ) => id);
  return open.length > 0
    ? `it confirmed ${listSome(open, 5)}, since changed, settled or recorded elsewhere`
    : undefined;
}
