// What the resources that no tool shares hold.
import { distinct } from "../../base/collections.ts";
import { Refusal } from "../../base/refusal.ts";
import { takeBytes } from "../../base/short_list.ts";
import { clip, oneLine } from "../../base/text.ts";
import { type Next, nextOf } from "../../debate/progress/next.ts";
import type { Round } from "../../debate/state/debate.ts";
import type { Session } from "../../debate/state/session.ts";
import { type SessionView, sessionView, summaryView } from "../../debate/views/views.ts";
import { type Coverage, coverageOf } from "../../plan/plan.ts";
import type { Call } from "../call.ts";
import type { Services } from "../services.ts";
import { listUnchecked } from "../unchecked_sessions.ts";

export const SESSIONS_PER_PAGE = 50;

export interface SessionResource extends SessionView, Next {
  id: string;
  requirements: string;
  maxRounds: number;
  summary: ReturnType<typeof summaryView>;
  coverage: Coverage;
}

type ListedSession = { id: string } & (SessionView | { sessionId: string; status: "unreadable"; error: string });

export function sessionResource(session: Session): SessionResource {
  return {
    id: session.id,
    ...sessionView(session),
    requirements: session.requirements,
    maxRounds: session.settings.maxRounds,
    summary: summaryView(session),
    coverage: coverageOf(session.plan.files.values()),
    ...nextOf(session),
  };
}

export function requireRound({ rounds }: Session, written: string): Round {
  const round = rounds.find(({ number }) => String(number) === written);
  if (round) return round;
  const problem = `There is no round ${oneLine(clip(written, 20))}: the session has ${rounds.length}.`;
  throw new Refusal("ROUND_NOT_FOUND", { problem, next: "Read its /rounds." });
}

export async function sessionIds(services: Services): Promise<string[]> {
  const { headers, unreadable } = await services.sessions.list();
  const unchecked = await listUnchecked(services);
  const failed = [...unreadable, ...unchecked.unreadable].map(({ id }) => id);
  return distinct([...headers.map(({ id }) => id), ...unchecked.views.map(({ sessionId }) => sessionId), ...failed]);
}

export async function sessionsPage(
  { services, size }: Pick<Call, "services" | "size">,
  offset: number,
): Promise<{ totalCount: number; sessions: ListedSession[] }> {
  const ids = await sessionIds(services);
  const wanted = ids.slice(offset, offset + SESSIONS_PER_PAGE);
  const { sessions, unreadable } = await services.sessions.loadAll(wanted);
  const listed = new Map<string, ListedSession>();
  for (const session of sessions) listed.set(session.id, { id: session.id, ...sessionView(session) });
  const unchecked = await listUnchecked(services);
  for (const { id, refusal } of [...unreadable, ...unchecked.unreadable]) {
    listed.set(id, { id, sessionId: id, status: "unreadable", error: refusal.message });
  }
  for (const view of unchecked.views) listed.set(view.sessionId, { id: view.sessionId, ...view });
  const page = takeBytes(wanted.flatMap((id) => listed.get(id) ?? []), size.textBytes);
  return { totalCount: ids.length, sessions: page };
}
