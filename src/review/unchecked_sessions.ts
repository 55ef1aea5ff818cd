// The viewer of what Elenchus 1.3 saved. `SessionLog` refuses these sessions, so nothing else has to know of them.
import type { Unchecked } from "../debate/state/unchecked.ts";
import { type SessionView, sessionView } from "../debate/views/views.ts";
import type { Services } from "./services.ts";
import { each, type Unreadable } from "./session_log.ts";

/** Undefined for a session of any later release. */
export async function uncheckedSession({ store }: Services, id: string): Promise<Unchecked | undefined> {
  const saved = store.sessions.legacy(id);
  if (saved === undefined) return undefined;
  const { readUnchecked } = await import("../debate/state/unchecked.ts");
  return readUnchecked(id, saved);
}

export function uncheckedView({ session, status, verdict }: Unchecked): SessionView {
  return { ...sessionView(session), status, verdict, savedBy: "Elenchus 1.3" };
}

/** Newest first. */
export async function listUnchecked(services: Services): Promise<{ views: SessionView[]; unreadable: Unreadable[] }> {
  const { found, unreadable } = await each(services.store.sessions.folders(), (id) => uncheckedSession(services, id));
  const views = found.flatMap(([, unchecked]) => unchecked ? [uncheckedView(unchecked)] : []);
  return { views: views.sort((a, b) => a.createdAt < b.createdAt ? 1 : -1), unreadable };
}
