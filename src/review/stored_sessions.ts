// What the commands that read the store say of it.
import { Refusal } from "../base/refusal.ts";
import { listSome } from "../base/text.ts";
import { type SessionView, sessionView } from "../debate/views/views.ts";
import { pathWithin } from "../base/paths.ts";
import type { Services } from "./services.ts";

export { type SessionView, sessionView };

export async function noReview(services: Services, root: string): Promise<Refusal> {
  const { headers, unreadable } = await services.sessions.list();
  const related = headers.find(({ workspace }) =>
    workspace !== "" && (pathWithin(workspace, root) ?? pathWithin(root, workspace)) !== undefined
  );
  const damaged = unreadable.length > 0 ? ` These cannot be read: ${listSome(unreadable.map(({ id }) => id))}.` : "";
  return new Refusal("NO_REVIEW", {
    problem: `${services.store.dataDir} holds no review of ${root}.${damaged}`,
    next: related
      ? `${related.workspace} has one: run the command there, or name the session ${related.id}.`
      : "Run the verify prompt in your MCP client first, or give the --data-dir that its server used. " +
        "`elenchus sessions` lists what is stored.",
  });
}
