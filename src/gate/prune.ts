// Deletes old sessions. Their entries stay in the ledger, so the gate rules as it did.
import type { Work } from "../base/work.ts";
import { currentCatalog, KEPT, storedOf } from "../review/ledger/catalog.ts";
import type { Services } from "../review/services.ts";

interface OldSession {
  id: string;
  /** Why it stays. Absent if it can go. */
  keptBecause?: string;
}

/**
 * The sessions last changed before `cutoff`, in milliseconds since 1970. `force` keeps only those of Elenchus 1.3, and
 * takes the entries of sessions that were pruned before too.
 */
export async function oldSessions(
  services: Services,
  cutoff: number,
  force: boolean,
  work: Work,
): Promise<OldSession[]> {
  const { store, sessions } = services;
  const { rows, unreadable } = await currentCatalog(services, work);
  store.ledger.sweep();
  const damaged = new Set(unreadable.map(({ id }) => id));
  const old: OldSession[] = [];
  for (const id of store.sessions.ids().filter((id) => store.sessions.modifiedAt(id) <= cutoff)) {
    if (sessions.isLegacy(id)) old.push({ id, keptBecause: "saved by Elenchus 1.3, and never changed" });
    else if (damaged.has(id) && !force) old.push({ id, keptBecause: "it cannot be read, so it may hold a finding" });
    else old.push({ id });
  }
  if (force) {
    old.push(...rows.filter(({ stamp, at }) => stamp === KEPT && Date.parse(at) <= cutoff).map(({ id }) => ({ id })));
  }
  return old;
}

/** With `force`, the ledger forgets it too. */
export async function removeSession(services: Services, id: string, force: boolean, work: Work): Promise<void> {
  const { sessions, ledger } = services.store;
  if (force) {
    ledger.forget(id);
    return await sessions.remove(id);
  }
  await sessions.remove(
    id,
    async () => ledger.keep(id, await storedOf(services, { id, stamp: sessions.stamp(id)! }, work)),
  );
}
