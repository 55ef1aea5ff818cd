// Finds sessions for the commands that read the store.
import { Refusal } from "../base/refusal.ts";
import { listSome } from "../base/text.ts";
import type { Session } from "../debate/state/session.ts";
import { type SessionView, sessionView } from "../debate/views/views.ts";
import { pathWithin } from "../base/paths.ts";
import { openWorkspace } from "./open_project.ts";
import type { Services } from "./services.ts";

export { type SessionView, sessionView };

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
