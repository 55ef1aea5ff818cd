// What trusted keys have shared in this repository, and what else its refs hold, which is only named.
import { ignoreRefusal, Refusal } from "../../base/refusal.ts";
import { clip, listSome, oneLine, plural } from "../../base/text.ts";
import type { GateReason } from "../../debate/views/gate_view.ts";
import type { Repository } from "../../git/repository.ts";
import { type Decision, newestFirst, type ReviewEntry } from "../../ledger/entries.ts";
import { damaged, lost } from "../../record/faults.ts";
import { keyIdOf } from "../../record/keys.ts";
import { parseDecision, parseReview } from "../../record/records.ts";
import {
  type Index,
  type ListedDecision,
  type ListedRecord,
  type ListedReview,
  recordPath,
} from "../../record/signed_index.ts";
import type { TrustedKey } from "../../workspace/settings.ts";
import type { Project } from "../open_project.ts";
import type { Unreadable } from "../session_log.ts";
import { storedKeyPair } from "./own_key.ts";
import { indexAt, isBehind, isOfRepository, rowsAt, textAt } from "./record_ref.ts";
import type { RecordRef } from "./ref_names.ts";

/** A record, which is read only when it is asked for. */
export interface Shared<Row extends ListedRecord> {
  row: Row;
  signer: TrustedKey;
  ref: RecordRef;
}

/** A ref as the data directory saw it, so that no deletion takes a finding back. Git keeps its commit for some weeks. */
export interface SeenRef extends RecordRef, Pick<Index, "repository"> {
  /** The subject and the time of each record with findings or a decision. */
  records: [string, string][];
}

/** What has been taken from one key's refs. */
interface Known {
  hashes: Set<string>;
  /** By a review's id or a decision's hash. An owner who shares a review again has only its latest state. */
  latest: Map<string, string>;
}

/** Anybody who can push can add refs, so only so many of those that count for nothing are opened. */
const NAMED_STRANGERS = 10;

export class SharedRecord {
  /** Each key's in the order in which it shared them. */
  readonly reviews: Shared<ListedReview>[] = [];
  readonly #decisions: Shared<ListedDecision>[] = [];
  /** What trusted keys shared that cannot be read. Reading decisions may add to it. */
  readonly unreadable: Unreadable[] = [];
  readonly #ignored: GateReason[] = [];
  /** The reviews, and the decisions that were asked for, whose key lacks that right. */
  readonly #refused = new Set<Shared<ListedRecord>>();
  readonly #strangers: RecordRef[] = [];
  readonly #project: Project;
  readonly #git: Repository;

  /** It goes on using `git`, and closes it after each use. */
  constructor(project: Project, git: Repository, readonly trusted: readonly TrustedKey[]) {
    this.#project = project;
    this.#git = git;
  }

  async load(refs: readonly RecordRef[], seen: readonly SeenRef[]): Promise<this> {
    const { services } = this.#project;
    const own = storedKeyPair(services)?.publicKey;
    const signers = new Map(this.trusted.map((signer) => [keyIdOf(signer.key), signer]));
    const seenNow = seen.filter(({ keyId }) => !signers.has(keyId));
    for (const [keyId, signer] of signers) {
      const isOfKey = (ref: RecordRef) => ref.keyId === keyId;
      const taken = await this.#take(signer, refs.filter(isOfKey), seen.filter(isOfKey));
      // What the own key signed is in the data directory itself.
      if (signer.key !== own) seenNow.push(...taken);
    }
    for (const [keyId, [ref]] of Map.groupBy(refs, ({ keyId }) => keyId)) {
      if (!signers.has(keyId)) this.#strangers.push(ref);
    }
    if (JSON.stringify(seenNow) === JSON.stringify(seen)) return this;
    // The gate also works with a data directory that it cannot write.
    await services.store.seenRefs.update(this.#git.side.commonDir, () => seenNow).catch(ignoreRefusal);
    return this;
  }

  review(shared: Shared<ListedReview>): ReviewEntry {
    return this.#read(shared, (text, hash) => {
      const entry = parseReview(text, hash);
      if (entry.id !== shared.row.id) throw damaged("is not the review that the index lists");
      return entry;
    });
  }

  /** Those about this folder that have any of the `keys`, or all of them, up to the `most` latest. */
  decisionsIn(folder: string, keys?: ReadonlySet<number>, most = Infinity): Decision[] {
    const wanted = this.#decisions.filter((shared) => {
      const { row } = shared;
      return row.folder === folder && (!keys || row.keys.some((key) => keys.has(key))) && this.#counts(shared);
    });
    const decisions: Decision[] = [];
    for (const shared of wanted.sort((a, b) => newestFirst(a.row, b.row)).slice(0, most)) {
      const { row, signer } = shared;
      try {
        decisions.push({ ...this.#read(shared, parseDecision), signedBy: signer.name });
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        const id = `Decision ${row.record.slice(0, 8)}`;
        if (!this.unreadable.some((known) => known.id === id)) this.unreadable.push({ id, refusal: error });
      }
    }
    this.close();
    return decisions;
  }

  close(): void {
    this.#git.close();
  }

  /** What is ignored, whose it is, and how to trust it. */
  async warnings(): Promise<GateReason[]> {
    const warnings = [...this.#ignored];
    const refused = Map.groupBy(this.#refused, ({ signer, row }) => `${signer.key} ${rightTo(row)}`);
    for (const alike of refused.values()) warnings.push(notAllowed(alike));
    for (const ref of this.#strangers.slice(0, NAMED_STRANGERS)) warnings.push(await this.#describeStranger(ref));
    const rest = this.#strangers.slice(NAMED_STRANGERS).map(({ name }) => name);
    if (rest.length > 0) {
      const message = `Ignored too, as no trusted key's: ${oneLine(listSome(rest, 3))}.`;
      warnings.push({ code: "UNTRUSTED_RECORD", message });
    }
    this.close();
    return warnings;
  }

  /** A key has a ref in each folder, and either may be ahead. Gives the refs to remember. */
  async #take(signer: TrustedKey, refs: readonly RecordRef[], seen: readonly SeenRef[]): Promise<SeenRef[]> {
    const known: Known = { hashes: new Set(), latest: new Map() };
    const taken: SeenRef[] = [];
    const faults = new Map<RecordRef, Refusal>();
    for (const ref of new Map(refs.map((ref) => [ref.commit, ref])).values()) {
      try {
        const { index: { repository }, rows } = await this.#listing(ref);
        if (!isOfRepository(this.#git, { repository })) this.#ignored.push(foreign(ref, signer, this.#git.isShallow));
        else taken.push({ ...ref, repository, records: this.#add(rows, signer, ref, known) });
      } catch (error) {
        faults.set(ref, naming(`The ref of ${signer.name}`, error));
      }
    }
    const sound = taken.map(({ commit }) => commit);
    for (const [{ name, commit }, refusal] of faults) {
      // Its owner has mended it since, and only this copy lags.
      if (!await isBehind(this.#git, commit, sound, this.#project.work)) {
        this.unreadable.push({ id: oneLine(name), refusal });
      }
    }
    for (const ref of seen) {
      if (ref.records.every(([subject, at]) => at <= (known.latest.get(subject) ?? ""))) continue;
      taken.push(ref);
      if (!isOfRepository(this.#git, ref)) continue;
      const refusal = lost(signer.name, this.#project.services.store.dataDir);
      const listing = await this.#listing(ref).catch(ignoreRefusal);
      this.#add(listing?.rows ?? [], signer, ref, known);
      const message = `${refusal.message} It still counts here. ${refusal.next}`;
      if (listing) this.#ignored.push({ code: refusal.code, message });
      else this.unreadable.push({ id: oneLine(ref.name), refusal });
    }
    return taken.filter(({ records }) => records.length > 0);
  }

  /** Takes the rows that are not `known` yet, and gives those of them that have findings or decisions. */
  #add(rows: readonly ListedRecord[], signer: TrustedKey, ref: RecordRef, known: Known): SeenRef["records"] {
    const weighty: SeenRef["records"] = [];
    for (const row of rows) {
      if (known.hashes.has(row.record)) continue;
      known.hashes.add(row.record);
      const subject = row.kind === "decision" ? row.record : row.id;
      if (row.at > (known.latest.get(subject) ?? "")) known.latest.set(subject, row.at);
      if (row.kind === "decision") this.#decisions.push({ row, signer, ref });
      else if (this.#counts({ row, signer, ref })) this.reviews.push({ row, signer, ref });
      if (row.kind === "decision" || row.hasFindings) weighty.push([subject, row.at]);
    }
    return weighty;
  }

  #counts(shared: Shared<ListedRecord>): boolean {
    const counts = shared.signer.may.includes(rightTo(shared.row));
    if (!counts) this.#refused.add(shared);
    return counts;
  }

  async #listing({ name, commit, keyId }: RecordRef): Promise<{ index: Index; rows: ListedRecord[] }> {
    const { recordRefs } = this.#project.services;
    const known = recordRefs.get(name);
    if (known?.commit === commit) return known;
    const index = await indexAt(this.#git, commit, keyId);
    const listing = { commit, index, rows: rowsAt(this.#git, commit, index) };
    recordRefs.set(name, listing);
    return listing;
  }

  #read<T>({ row, signer, ref }: Shared<ListedRecord>, parse: (text: string, hash: string) => T): T {
    try {
      return parse(textAt(this.#git, ref.commit, recordPath(row.record)), row.record);
    } catch (error) {
      throw naming(`What ${signer.name} shared of it in ${ref.name}`, error);
    }
  }

  async #describeStranger({ name: ref, commit, keyId }: RecordRef): Promise<GateReason> {
    try {
      const index = await indexAt(this.#git, commit, keyId);
      const name = oneLine(clip(index.name, 60)) || "NAME";
      if (!isOfRepository(this.#git, index)) return foreign({ name: ref }, { name }, this.#git.isShallow);
      const message = `${oneLine(ref)} is ignored, since its key is not trusted. If that key is really that of ` +
        `${JSON.stringify(name)}, add ${
          JSON.stringify({ name, key: index.key })
        } to "trust" in .elenchus.json on the base.`;
      return { code: "UNTRUSTED_RECORD", message };
    } catch (error) {
      return { code: "UNTRUSTED_RECORD", message: naming(`${oneLine(ref)} is ignored: it`, error).message };
    }
  }
}

function naming(subject: string, error: unknown): Refusal {
  if (!(error instanceof Refusal)) throw error;
  return new Refusal(error.code, { problem: `${subject} ${error.message}.`, next: error.next });
}

function foreign(ref: { name: string }, signer: { name: string }, isShallow: boolean): GateReason {
  const doubt = isShallow ? " If it is this one's, fetch more of the history: this clone is shallow." : "";
  return {
    code: "FOREIGN_RECORD",
    message: `${oneLine(ref.name)} is ignored: ${signer.name} shared it for another repository.${doubt}`,
  };
}

function rightTo({ kind }: ListedRecord): "review" | "decide" {
  return kind === "decision" ? "decide" : "review";
}

function notAllowed(alike: readonly Shared<ListedRecord>[]): GateReason {
  const [{ row, signer }] = alike;
  const what = plural(alike.length, row.kind === "decision" ? "decision" : "review");
  const message = `Ignored: ${what} of ${signer.name}. ` +
    `To count that, add "${rightTo(row)}" to that key's "may" in .elenchus.json on the base.`;
  return { code: "UNTRUSTED_RECORD", message };
}
