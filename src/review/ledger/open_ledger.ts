// The entries of one folder of one repository, chosen through the index and read only when they are asked for.
import { posix } from "node:path";
import { remember } from "../../base/collections.ts";
import { isWithin } from "../../base/is_within.ts";
import { Refusal } from "../../base/refusal.ts";
import type { Session } from "../../debate/state/session.ts";
import { GONE } from "../../plan/plan.ts";
import type { Change } from "../../ledger/change.ts";
import { fileIn, type ReviewEntry } from "../../ledger/entries.ts";
import { readingKeys, rowsWith, versionKey } from "../../ledger/index.ts";
import type { Project } from "../open_project.ts";
import { entriesHere } from "./repository_id.ts";
import type { Unreadable } from "../session_log.ts";
import { type Catalog, currentCatalog, KEPT, type Row, storedOf } from "./catalog.ts";

/** A review of whole files is not found by a file that it did not see, such as one that was edited or deleted since. */
const LATEST_AUDITS = 5;
/** A file is often changed from one version by many abandoned attempts, of which the latest say enough. */
const MAX_READINGS = 200;

/** `catalog` spares a second look at the logs within one command. */
export async function openLedger(project: Project, catalog?: Catalog): Promise<Ledger> {
  catalog ??= await currentCatalog(project.services, project.work);
  const { rows, unreadable } = catalog;
  const origins = [...rows, ...unreadable].flatMap(({ origin }) => origin ?? []);
  const { folder, ours } = await entriesHere(project, origins);
  const own = unreadable.filter(({ origin }) => !origin || ours.has(origin));
  return new Ledger(project, catalog, folder, rows.filter(({ origin }) => ours.has(origin)), own);
}

export class Ledger {
  /** Of this folder, newest first. */
  readonly rows: Row[];
  /** Reviews that may be this repository's and cannot be read. Reading entries may add to them. */
  readonly unreadable: Unreadable[];
  /** The folders below this one that have reviews of their own, relative to it. */
  readonly innerFolders: string[];
  readonly #project: Project;
  readonly #entries = new Map<string, Promise<ReviewEntry | undefined>>();

  constructor(
    project: Project,
    readonly catalog: Catalog,
    folder: string,
    ofRepository: Row[],
    unreadable: Unreadable[],
  ) {
    this.#project = project;
    this.rows = ofRepository.filter(({ origin }) =>
      origin.folder === folder || origin.workspace === project.workspace.root
    );
    this.unreadable = unreadable;
    const others = new Set(ofRepository.map(({ origin }) => origin.folder).filter((other) => other !== folder));
    this.innerFolders = [...others].filter((other) => isWithin(other, folder)).map((other) =>
      posix.relative(folder, other)
    );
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

  /** The session behind an entry, unless it is pruned. */
  async sessionOf(id: string): Promise<Session | undefined> {
    if ((this.rowOf(id)?.stamp ?? KEPT) === KEPT) return undefined;
    return (await this.#project.services.sessions.loadAll([id])).sessions[0];
  }

  async #read(row: Row): Promise<ReviewEntry | undefined> {
    try {
      return (await storedOf(this.#project.services, row, this.#project.work)).entry;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code !== "SESSION_NOT_FOUND") this.unreadable.push({ id: row.id, refusal: error });
    }
  }
}
