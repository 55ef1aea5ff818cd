// Makes a full review fall due after too many, or too long a run of, reviews that leaned on earlier ones.
import { plural } from "../../base/text.ts";
import type { Session } from "../../debate/state/session.ts";
import type { Store } from "../../store/store.ts";

export interface Cadence {
  lastFullAt: string;
  /** Sessions since then that took something from the cache or a baseline. */
  incrementalReviews: number;
}

type Subject = Pick<Session, "workspace" | "target">;

const HOUR_MS = 3_600_000;

function keyOf({ workspace, target }: Subject): string {
  return JSON.stringify([workspace, target]);
}

export function cadenceOf(store: Store, subject: Subject): Cadence | undefined {
  return store.safeguards.read<Cadence>(keyOf(subject));
}

/** Why a full review is due, if one is. */
export function fullReviewDue(store: Store, subject: Subject & Pick<Session, "settings">): string | undefined {
  const { periodic } = subject.settings;
  const cadence = periodic && cadenceOf(store, subject);
  if (!periodic || !cadence) return undefined;
  if (cadence.incrementalReviews >= periodic.incrementalThreshold) {
    return `${plural(cadence.incrementalReviews, "incremental review")} since the last full one.`;
  }
  const overdue = Date.now() - Date.parse(cadence.lastFullAt) >= periodic.maxHoursSinceFull * HOUR_MS;
  return overdue ? `The last full review was over ${plural(periodic.maxHoursSinceFull, "hour")} ago.` : undefined;
}

export function countIncremental(store: Store, session: Session): Promise<Cadence> {
  return store.safeguards.update<Cadence>(keyOf(session), (cadence) => ({
    lastFullAt: cadence?.lastFullAt ?? session.createdAt,
    incrementalReviews: (cadence?.incrementalReviews ?? 0) + 1,
  }));
}

/** Starts the count again if the session converged, and itself served all of its target. */
export async function countIfFull(store: Store, session: Session): Promise<void> {
  const servedAll = [...session.plan.files.values()]
    .every((file) => file.units.every(({ state, saving }) => state === "served" || saving === "too-long"));
  if (session.base || session.triage || session.ended?.blockers.length !== 0 || !servedAll) return;
  await store.safeguards.update<Cadence>(
    keyOf(session),
    () => ({ lastFullAt: session.updatedAt, incrementalReviews: 0 }),
  );
}
