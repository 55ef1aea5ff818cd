// Finds sessions for the commands that read the store.
import { Refusal } from "../base/refusal.ts";
import { listSome } from "../base/text.ts";
import type { Session } from "../debate/state/session.ts";
import { type SessionView, sessionView } from "../debate/views/views.ts";
import { pathWithin } from "../base/disk.ts";
import { openWorkspace } from "./open_project.ts";
import type { Services } from "./services.ts";
import type { Unreadable } from "./session_log.ts";

export type { SessionView };

/** The sessions of one workspace, or of all, newest first. */
export async function listSessions(
  { sessions }: Services,
  root?: string,
): Promise<{ views: SessionView[]; unreadable: Unreadable[] }> {
  const listed = await sessions.list();
  const ids = listed.headers.filter(({ workspace }) => !root || workspace === root).map(({ id }) => id);
  const loaded = await sessions.loadAll(ids);
  return { views: loaded.sessions.map(sessionView), unreadable: [...listed.unreadable, ...loaded.unreadable] };
}

/** The session with this id, or else the latest that was started in `cwd`. */
export async function chosenSession(services: Services, id: string | undefined, cwd: string): Promise<Session> {
  return (await services.sessions.load(id ?? await latestIn(services, cwd))).session;
}

async function latestIn(services: Services, cwd: string): Promise<string> {
  const { root } = openWorkspace(services, cwd);
  const { headers, unreadable } = await services.sessions.list();
  const latest = headers.find(({ workspace }) => workspace === root);
  if (latest) return latest.id;
  const related = headers.find(({ workspace }) =>
    workspace !== "" && (pathWithin(workspace, root) ?? pathWithin(root, workspace)) !== undefined
  );
  const damaged = unreadable.length > 0 ? ` These cannot be read: ${listSome(unreadable.map(({ id }) => id))}.` : "";
  throw new Refusal("NO_REVIEW", {
    problem: `${services.store.dataDir} holds no review of ${root}.${damaged}`,
    next: related
      ? `${related.workspace} has one: run the command there, or name the session ${related.id}.`
      : "Run the verify prompt in your MCP client first, or give the --data-dir that its server used. " +
        "`elenchus sessions` lists what is stored.",
  });
}

/** A workspace's sessions, oldest first. One whose header is lost may be any workspace's, so it is `unreadable` here. */
export async function historyOf(
  services: Services,
  root: string,
): Promise<{ sessions: Session[]; unreadable: Unreadable[] }> {
  const { headers, unreadable: unplaced } = await services.sessions.list();
  const ids = headers.filter(({ workspace }) => workspace === root).map(({ id }) => id).reverse();
  const { sessions, unreadable } = await services.sessions.loadAll(ids);
  return { sessions, unreadable: [...unreadable, ...unplaced.filter(({ id }) => !isLegacy(services, id))] };
}

/** True also for a session of Elenchus 1.3 that is damaged. */
export function isLegacy({ store }: Services, id: string): boolean {
  try {
    return store.sessions.header(id) === undefined;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}
