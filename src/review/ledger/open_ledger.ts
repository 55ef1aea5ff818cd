// The entries of one folder of one repository, chosen through the index and read only when they are asked for.
import { posix } from "node:path";
import { remember } from "../../base/collections.ts";
import { isWithin } from "../../base/is_within.ts";
import { Refusal } from "../../base/refusal.ts";
import type { Base, Session } from "../../debate/state/session.ts";
import { GONE } from "../../plan/plan.ts";
import type { Change } from "../../ledger/change.ts";
import { fileIn, newestFirst, type Reading, type ReviewEntry } from "../../ledger/entries.ts";
import { commitKey, readingKeys, rowsWith, versionKey } from "../../ledger/index.ts";
import type { Project } from "../open_project.ts";
import { openSharedRecord } from "../record/open_record.ts";
import type { SharedRecord } from "../record/shared_record.ts";
import { trustedKeys } from "../record/trust.ts";
import type { TrustedKey } from "../../workspace/settings.ts";
import type { Unreadable } from "../session_log.ts";
import { type Catalog, catalogHere, currentCatalog, KEPT, type Row, storedOf } from "./catalog.ts";

/** A review of whole files is not found by a file that it did not see, such as one that was edited or deleted since. */
const LATEST_AUDITS = 5;
/** A file is often changed from one version by many abandoned attempts, of which the latest say enough. */
const MAX_READINGS = 200;

export interface LedgerRequest {
  /** It spares a second look at the logs within one command. */
  catalog?: Catalog;
  /** Its settings say whose shared reviews count. By default, those of the default branch do. */
  base?: Base;
}

export async function openLedger(project: Project, { catalog, base }: LedgerRequest = {}): Promise<Ledger> {
  catalog ??= await currentCatalog(project.services, project.work);
  const here = await catalogHere(project, catalog);
  return new Ledger(project, { catalog, base, here, record: await openSharedRecord(project, base) });
}

/** A review that is known in several states counts in its latest, and that of this machine wins a tie. */
function withShared(local: readonly Row[], record: SharedRecord): Row[] {
  const rows = new Map(local.map((row) => [row.id, row]));
  for (const shared of record.reviews) {
    const { id, startedAt, at, keys, kind, isEmpty, hasFindings, hasOpen, folder } = shared.row;
    const known = rows.get(id);
    if (known && (known.shared ? known.at > at : known.at >= at)) continue;
    const origin = { workspace: "", folder, commits: [] };
    rows.set(id, { id, startedAt, at, keys, kind, isEmpty, hasFindings, hasOpen, origin, stamp: KEPT, shared });
  }
  return [...rows.values()].sort(newestFirst);
}

interface Sources extends LedgerRequest {
  catalog: Catalog;
  record?: SharedRecord;
  here: Catalog & { folder: string };
}

export class Ledger {
  readonly catalog: Catalog;
  /** Absent if the clone has no ref of it. */
  readonly record?: SharedRecord;
  /** Of this folder, newest first. */
  readonly rows: Row[];
  /** The folders above and below this one that have reviews of their own, relative to it. */
  readonly nestedFolders: string[];
  readonly #unreadable: Unreadable[];
  readonly #project: Project;
  readonly #sources: Sources;
  #trusted?: Promise<readonly TrustedKey[]>;
  readonly #entries = new Map<string, Promise<ReviewEntry | undefined>>();

  constructor(project: Project, sources: Sources) {
    const { catalog, record, here: { folder, rows: local, unreadable } } = this.#sources = sources;
    const ofRepository = record ? withShared(local, record) : local;
    this.catalog = catalog;
    this.record = record;
    this.#project = project;
    this.rows = ofRepository.filter(({ origin }) =>
      origin.folder === folder || origin.workspace === project.workspace.root
    );
    this.#unreadable = [...unreadable];
    const others = new Set(ofRepository.map(({ origin }) => origin.folder).filter((other) => other !== folder));
    const nested = [...others].filter((other) => isWithin(other, folder) || isWithin(folder, other));
    this.nestedFolders = nested.map((other) => posix.relative(`/${folder}`, `/${other}`));
  }

  /** What may be this repository's and cannot be read. Reading entries may add to it. */
  get unreadable(): Unreadable[] {
    return [...this.#unreadable, ...this.record?.unreadable ?? []];
  }

  /** The same, with the shared reviews that the settings of `base` trust. */
  async under(base: Base): Promise<Ledger> {
    const { trusted } = this.record ?? {};
    if (trusted && JSON.stringify(trusted) === JSON.stringify(await trustedKeys(this.#project, base))) return this;
    const record = trusted && await openSharedRecord(this.#project, base);
    return new Ledger(this.#project, { ...this.#sources, base, record });
  }

  rowOf(id: string): Row | undefined {
    return this.rows.find((row) => row.id === id);
  }

  /** In the same order. */
  async entriesOf(rows: readonly Row[]): Promise<ReviewEntry[]> {
    const entries: ReviewEntry[] = [];
    for (const row of rows) {
      const entry = await remember(this.#entries, row.id, () => this.#read(row));
      if (entry) entries.push(entry);
    }
    this.record?.close();
    return entries;
  }

  async entryOf(id: string): Promise<ReviewEntry | undefined> {
    return (await this.entriesOf(this.rows.filter((row) => row.id === id)))[0];
  }

  /** The reviews that may have read some of this change, newest first. */
  async readingsOf(change: Change): Promise<ReviewEntry[]> {
    const reviews = this.rows.filter(({ kind }) => kind !== "triage");
    if (reviews.length === 0) return [];
    const chosen = new Set(rowsWith(reviews, readingKeys(change)).slice(0, MAX_READINGS));
    if (!change.base || change.files.some(({ hash }) => hash === GONE)) {
      for (const row of reviews.filter(({ kind }) => kind === "audit").slice(0, LATEST_AUDITS)) chosen.add(row);
    }
    // A review that began from a version between the base's and this one leads to the review below it in a stack.
    const middles: number[] = [];
    for (const entry of await this.entriesOf([...chosen])) {
      for (const { path, hash, baseHash } of change.files) {
        const file = fileIn(entry, path);
        const middle = file?.hash === hash && file.change?.baseHash;
        if (middle && middle !== baseHash) middles.push(versionKey(path, middle));
      }
    }
    for (const row of rowsWith(reviews, middles)) chosen.add(row);
    return await this.entriesOf(reviews.filter((row) => chosen.has(row)));
  }

  /** The reviews that were about any of these versions, newest first. */
  readingsOfVersions(versions: readonly { path: string; hash: string }[]): Promise<ReviewEntry[]> {
    return this.entriesOf(rowsWith(this.rows, versions.map(({ path, hash }) => versionKey(path, hash))));
  }

  /** The reviews that ran with one of these commits checked out, newest first. */
  async reviewsAt(commits: readonly string[]): Promise<ReviewEntry[]> {
    const reviews = await this.entriesOf(rowsWith(this.rows, commits.map(commitKey)).slice(0, MAX_READINGS));
    return reviews.filter(({ commit }) => commit && commits.includes(commit));
  }

  /** The keys on whose word a review relies if it takes over the reading of these. */
  vouchersOf(readers: readonly Reading[]): string[] | undefined {
    const keys = new Set(
      readers.flatMap(({ id, vouchers = [] }) => [...vouchers, this.rowOf(id)?.shared?.signer.key ?? []].flat()),
    );
    return keys.size > 0 ? [...keys] : undefined;
  }

  /** The session behind an entry, unless it is pruned. */
  async sessionOf(id: string): Promise<Session | undefined> {
    if ((this.rowOf(id)?.stamp ?? KEPT) === KEPT) return undefined;
    return (await this.#project.services.sessions.loadAll([id])).sessions[0];
  }

  async #areTrusted(keys: readonly string[]): Promise<boolean> {
    if (keys.length === 0) return true;
    const trusted = this.record?.trusted ?? await (this.#trusted ??= trustedKeys(this.#project, this.#sources.base));
    return keys.every((wanted) => trusted.some(({ key, may }) => key === wanted && may.includes("review")));
  }

  async #read(row: Row): Promise<ReviewEntry | undefined> {
    try {
      const { services, work } = this.#project;
      const entry = row.shared ? this.record!.review(row.shared) : (await storedOf(services, row, work)).entry;
      return await this.#areTrusted(entry.vouchers ?? []) ? entry : { ...entry, hasLostVoucher: true };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code !== "SESSION_NOT_FOUND") this.#unreadable.push({ id: row.id, refusal: error });
    }
  }
}
