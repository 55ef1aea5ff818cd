import { LRUCache } from "lru-cache";
import { Refusal, unlessRefused } from "../base/refusal.ts";
import { pacer } from "../base/work.ts";
import type { Entry } from "../debate/state/events.ts";
import type { Header, Session } from "../debate/state/session.ts";
import type { LogPosition } from "../store/log.ts";
import type { Store } from "../store/store.ts";

export interface Loaded {
  session: Session;
  /** Of the last call that changed the session. */
  retry?: Entry["retry"];
}

/** A session that is there and cannot be read. It is always shown, never passed over. */
export interface Unreadable {
  id: string;
  refusal: Refusal;
}

export interface LoadedSessions {
  sessions: Session[];
  unreadable: Unreadable[];
}

interface Listed {
  header: Header;
  modifiedAt: number;
}

const KEPT_FOLDS = 8;

/** Sessions as the folds of their logs. A session in use is folded once, and then only by what was appended. */
export class SessionLog {
  readonly #store: Store;
  readonly #folds = new LRUCache<string, Loaded & { position: LogPosition }>({ max: KEPT_FOLDS });
  /** From the last list. */
  #listed = new Map<string, Listed>();

  constructor(store: Store) {
    this.#store = store;
  }

  /** The result is shared between calls: change only a `Draft` of it. */
  async load(id: string): Promise<Loaded> {
    // Loaded on demand: neither `initialize` nor the graph commands should pay for the debate's code.
    const { fold } = await import("../debate/state/fold.ts");
    const header = this.#headerOf(id);

    const known = this.#folds.get(id);
    const slice = this.#store.sessions.read(id, known?.position);
    const entries = slice.entries as Entry[];
    const earlier = slice.fromStart ? undefined : known;
    if (earlier && entries.length === 0) return earlier;
    // A folder that was copied or renamed goes by its new name.
    const session = fold({ ...header, id }, entries, earlier?.session);
    if (!session) {
      throw new Refusal("SESSION_DAMAGED", {
        problem: `The log of ${id} has lost its beginning. No other session is affected.`,
        next: `Delete sessions/${id} in the data directory, and call elenchus_start_session.`,
      });
    }
    const loaded = { session, retry: entries.at(-1)?.retry, position: slice.position };
    this.#folds.set(id, loaded);
    return loaded;
  }

  /** Every session's header, newest first. Those of Elenchus 1.3 have none. */
  async list(): Promise<{ headers: Header[]; unreadable: Unreadable[] }> {
    const { found, unreadable } = await each(this.#store.sessions.folders(), (id) => this.#listingOf(id));
    this.#listed = new Map(found);
    const headers = found.map(([, { header }]) => header);
    headers.sort((a, b) => a.createdAt < b.createdAt ? 1 : -1);
    return { headers, unreadable: unreadable.filter(({ refusal }) => refusal.code !== "SESSION_READ_ONLY") };
  }

  /** The sessions with these ids, in the same order. */
  async loadAll(ids: readonly string[]): Promise<LoadedSessions> {
    const { found, unreadable } = await each(ids, (id) => this.load(id));
    return { sessions: found.map(([, { session }]) => session), unreadable };
  }

  /**
   * The sessions of one workspace, or of all, oldest first. A session whose header is lost may be any workspace's, so
   * it is among the `unreadable` of each.
   */
  async history(workspace?: string): Promise<LoadedSessions> {
    const listed = await this.list();
    const wanted = listed.headers.filter((header) => !workspace || header.workspace === workspace);
    const loaded = await this.loadAll(wanted.map(({ id }) => id).reverse());
    return { sessions: loaded.sessions, unreadable: [...loaded.unreadable, ...listed.unreadable] };
  }

  /** True also for a session of Elenchus 1.3 that is damaged. */
  isLegacy(id: string): boolean {
    return unlessRefused(() => this.#store.sessions.header(id) === undefined) ?? false;
  }

  #listingOf(id: string): Listed {
    const modifiedAt = this.#store.sessions.modifiedAt(id);
    const known = this.#listed.get(id);
    if (known?.modifiedAt === modifiedAt) return known;
    const { workspace, repository, target, createdAt } = this.#headerOf(id);
    return { header: { id, workspace, repository, target, createdAt }, modifiedAt };
  }

  #headerOf(id: string): Header {
    const header = this.#store.sessions.header(id) as Header | undefined;
    if (header) return header;
    throw new Refusal("SESSION_READ_ONLY", {
      problem: `${id} was saved by Elenchus 1.3, which checked no quote and did not record what was read. ` +
        "Only its issues, rounds and report can be shown.",
      next: "Review that code again, with the verify prompt or elenchus_start_session.",
    });
  }
}

/** One session that is damaged, or deleted meanwhile, does not hide the others. */
export async function each<T>(
  ids: readonly string[],
  read: (id: string) => T | Promise<T>,
): Promise<{ found: [string, T][]; unreadable: Unreadable[] }> {
  const found: [string, T][] = [];
  const unreadable: Unreadable[] = [];
  const pace = pacer();
  for (const id of ids) {
    await pace();
    try {
      found.push([id, await read(id)]);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code !== "SESSION_NOT_FOUND") unreadable.push({ id, refusal: error });
    }
  }
  return { found, unreadable };
}
