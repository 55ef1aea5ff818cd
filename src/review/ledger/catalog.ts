// A row for each stored review. It is checked against the logs at every use, so no kill or edit can leave it wrong.
import { Refusal, unlessRefused } from "../../base/refusal.ts";
import { VERSION } from "../../base/version.ts";
import { pacer, type Work } from "../../base/work.ts";
import { gitBaseOf, type Header, type Session } from "../../debate/state/session.ts";
import { newestFirst, type ReviewEntry } from "../../ledger/entries.ts";
import { type IndexRow, rowOf } from "../../ledger/index.ts";
import type { Origin } from "../../ledger/repository.ts";
import type { Project } from "../open_project.ts";
import { entriesHere, repositoryIdOf } from "./repository_id.ts";
import type { ListedReview } from "../../record/signed_index.ts";
import type { Shared } from "../record/shared_record.ts";
import type { Services } from "../services.ts";
import type { Unreadable } from "../session_log.ts";

/** What this machine knows of a review beside its entry. The branch and the ref are only shown. */
export interface Local {
  origin: Origin;
  branch?: string;
  baseRef?: string;
  /** What it takes to judge the review in its own terms: the tip of that ref, and the globs that it left out. */
  baseTip?: string;
  excluded?: string[];
}

export interface Row extends IndexRow, Local {
  /** Of the log that the row was made from, or `KEPT`. */
  stamp: string;
  /** Set if it is known from the shared record. It then has no session, and its origin is only a folder. */
  shared?: Shared<ListedReview>;
}

export interface Catalog {
  /** Newest first. */
  rows: Row[];
  /** One with no origin may be any repository's. */
  unreadable: (Unreadable & { origin?: Origin })[];
}

interface Stored extends Local {
  entry: ReviewEntry;
}

/** The stamp of a review whose session is pruned. */
export const KEPT = "kept";
const CATALOG = ".catalog";
/** Another release may make other entries of the same log. */
const FORMAT = `${VERSION} 8`;

export async function currentCatalog(services: Services, work: Work): Promise<Catalog> {
  const { store } = services;
  const known = new Map(lastRows(services).map((row) => [row.id, row]));
  const catalog: Catalog = { rows: [], unreadable: [] };
  const seen = new Set<string>();
  const pace = pacer(work);
  let isChanged = false;

  async function take(id: string, stampNow: () => string | undefined): Promise<void> {
    try {
      const stamp = seen.has(id) ? undefined : stampNow();
      if (stamp === undefined) return;
      let row = known.get(id);
      if (row?.stamp !== stamp) {
        await pace();
        const { entry, ...local } = await storedOf(services, { id, stamp }, work);
        row = { ...rowOf(entry), ...local, stamp };
        isChanged = true;
      }
      catalog.rows.push(row);
      seen.add(id);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code !== "SESSION_NOT_FOUND") {
        catalog.unreadable.push({ id, refusal: error, origin: originIn(services, id) });
      }
    }
  }

  for (const id of store.sessions.folders()) await take(id, () => store.sessions.stamp(id));
  // Listed second, so that a session which is pruned meanwhile is found in one place or the other.
  for (const id of store.ledger.keptIds()) await take(id, () => KEPT);
  catalog.rows.sort(newestFirst);
  const dropped = [...known.keys()].filter((id) => !seen.has(id));
  for (const id of dropped) store.ledger.dropIndex(id);
  if (isChanged || dropped.length > 0) store.ledger.writeIndex(CATALOG, { format: FORMAT, rows: catalog.rows });
  store.ledger.recentRows = catalog.rows;
  return catalog;
}

/** The part of a catalog that is of the project's repository, in any of its folders, and the project's own folder. */
export async function catalogHere(
  project: Project,
  { rows, unreadable }: Catalog,
): Promise<Catalog & { folder: string }> {
  const { folder, ours } = await entriesHere(project, [...rows, ...unreadable].flatMap(({ origin }) => origin ?? []));
  const isOurs = ({ origin }: { origin?: Origin }) => !origin || ours.has(origin);
  return { folder, rows: rows.filter(isOurs), unreadable: unreadable.filter(isOurs) };
}

/** As they were when the logs were last looked at. */
export function lastRows({ store: { ledger } }: Services): Row[] {
  if (ledger.recentRows) return ledger.recentRows as Row[];
  const saved = ledger.readIndex(CATALOG) as { format: string; rows: Row[] } | undefined;
  return saved?.format === FORMAT ? saved.rows : [];
}

/** From the index, or else from the log. */
export async function storedOf(
  services: Services,
  { id, stamp }: Pick<Row, "id" | "stamp">,
  work: Work,
): Promise<Stored> {
  const { ledger } = services.store;
  const indexed = stamp === KEPT ? undefined : ledger.readIndex(id) as { version: string; stored: Stored } | undefined;
  const version = `${FORMAT} ${stamp}`;
  if (indexed?.version === version) return indexed.stored;
  const kept = services.store.sessions.stamp(id) === undefined && ledger.readKept(id) as Stored | undefined;
  if (kept) return kept;

  const { session } = await services.sessions.load(id);
  // Loaded on demand, since most commands find the index up to date.
  const { entryOf } = await import("./entry_of_session.ts");
  const stored = { entry: await entryOf(services, session, work), ...localOf(session) };
  ledger.writeIndex(id, { version, stored });
  return stored;
}

function localOf(session: Session): Local {
  const base = gitBaseOf(session);
  const commits = [base?.commit, session.ended?.commit ?? session.head.commit].filter((commit) => commit !== undefined);
  const origin = { ...originOf(session), commits };
  // It ran in git, in a folder that can no longer be asked, and most likely at the top.
  if (!origin.clone && commits.length > 0) origin.folder = ".";
  return {
    origin,
    branch: session.head.branch,
    baseRef: base?.ref,
    baseTip: base?.tip,
    excluded: session.project.exclude,
  };
}

/** A session of 2.0.0 did not record its repository, so its folder is asked. */
function originOf({ workspace, repository = repositoryIdOf(workspace) }: Header): Origin {
  const { commonDir: clone, folder = "", remotes, anchor } = repository ?? {};
  return { workspace, clone, folder, remotes, anchor, commits: [] };
}

/** Of a session that cannot be read. */
function originIn(services: Services, id: string): Origin | undefined {
  const origin = unlessRefused(() => originOf(services.store.sessions.header(id) as Header));
  // With no commit to know it by, a clone that has moved may be any repository.
  return origin?.clone && !origin.anchor && !repositoryIdOf(origin.workspace) ? undefined : origin;
}
