// What trusted keys have shared in this repository, and what else its refs hold, which is only named.
import { Refusal } from "../../base/refusal.ts";
import { clip, listSome, oneLine, plural } from "../../base/text.ts";
import type { Base } from "../../debate/state/session.ts";
import type { GateReason } from "../../debate/views/gate_view.ts";
import type { Repository } from "../../git/repository.ts";
import { type Decision, newestFirst, type ReviewEntry } from "../../ledger/entries.ts";
import { damaged } from "../../record/faults.ts";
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
import type { Services } from "../services.ts";
import type { Unreadable } from "../session_log.ts";
import { storedKeyPair } from "./own_key.ts";
import { indexAt, isBehind, isOfRepository, rowsAt, textAt } from "./record_ref.ts";
import type { RecordRef } from "./ref_names.ts";
import { lost, saveSeenRefs, type SeenRef, seenRefs } from "./seen_refs.ts";
import { trustedKeys } from "./trust.ts";

/** A record, which is read only when it is asked for. */
export interface Shared<Row extends ListedRecord> {
  row: Row;
  signer: TrustedKey;
  ref: RecordRef;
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
  /** The decisions that were asked for, and whose key may not decide. */
  readonly #refused = new Set<Shared<ListedDecision>>();
  readonly #strangers: RecordRef[] = [];
  readonly #git: Repository;
  readonly #refs: readonly RecordRef[];

  private constructor(git: Repository, refs: readonly RecordRef[], readonly trusted: readonly TrustedKey[]) {
    this.#git = git;
    this.#refs = refs;
  }

  /** It goes on using `git`, and closes it after each use. */
  static async open(
    project: Project,
    git: Repository,
    refs: readonly RecordRef[],
    trusted: readonly TrustedKey[],
  ): Promise<SharedRecord> {
    const record = new SharedRecord(git, refs, trusted);
    const { services } = project;
    const refsByKey = Map.groupBy(refs, ({ keyId }) => keyId);
    const seen = seenRefs(services, git);
    const own = storedKeyPair(services)?.publicKey;
    const keyIds = trusted.map(({ key }) => keyIdOf(key));
    // Signatures are checked on other threads, so all are started at once. What fails is met again below.
    await Promise.allSettled(
      refs.filter(({ keyId }) => keyIds.includes(keyId)).map((ref) => record.#listing(services, ref)),
    );
    const seenNow = seen.filter(({ keyId }) => !keyIds.includes(keyId));
    for (const [index, signer] of trusted.entries()) {
      const earlier = seen.filter(({ keyId }) => keyId === keyIds[index]);
      const taken = await record.#take(project, signer, refsByKey.get(keyIds[index]) ?? [], earlier);
      // What the own key signed is in the data directory itself.
      if (signer.key !== own) seenNow.push(...taken);
    }
    for (const [keyId, [ref]] of refsByKey) if (!keyIds.includes(keyId)) record.#strangers.push(ref);
    if (JSON.stringify(seenNow) !== JSON.stringify(seen)) await saveSeenRefs(services, git, seenNow);
    record.close();
    return record;
  }

  /** Itself, if the settings of `base` trust the same keys. */
  async under(project: Project, base: Base): Promise<SharedRecord> {
    const trusted = await trustedKeys(project, base);
    if (JSON.stringify(trusted) === JSON.stringify(this.trusted)) return this;
    return await SharedRecord.open(project, this.#git, this.#refs, trusted);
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
    const wanted = this.#decisions.filter(({ row }) =>
      row.folder === folder && (!keys || row.keys.some((key) => keys.has(key)))
    );
    const { counted = [], refused = [] } = Object.groupBy(
      wanted,
      ({ signer }) => signer.may.includes("decide") ? "counted" : "refused",
    );
    for (const shared of refused) this.#refused.add(shared);
    const decisions: Decision[] = [];
    for (const shared of counted.sort((a, b) => newestFirst(a.row, b.row)).slice(0, most)) {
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
    for (const [signer, { length }] of Map.groupBy(this.#refused, ({ signer }) => signer)) {
      warnings.push(notAllowed(signer, plural(length, "decision"), "decide"));
    }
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
  async #take(
    { services, work }: Project,
    signer: TrustedKey,
    refs: readonly RecordRef[],
    earlier: readonly SeenRef[],
  ): Promise<SeenRef[]> {
    const known = new Set<string>();
    const taken: SeenRef[] = [];
    const faults = new Map<RecordRef, Refusal>();
    for (const ref of new Map(refs.map((ref) => [ref.commit, ref])).values()) {
      try {
        const { index: { repository }, rows } = await this.#listing(services, ref);
        if (!isOfRepository(this.#git, { repository })) this.#ignored.push(foreign(ref, signer, this.#git.isShallow));
        else taken.push({ ...ref, repository, records: this.#add(rows, signer, ref, known) });
      } catch (error) {
        faults.set(ref, naming(`The ref of ${signer.name}`, error));
      }
    }
    const sound = taken.map(({ commit }) => commit);
    for (const [{ name, commit }, refusal] of faults) {
      // Its owner has mended it since, and only this copy lags.
      if (!await isBehind(this.#git, commit, sound, work)) this.unreadable.push({ id: oneLine(name), refusal });
    }
    for (const ref of earlier) {
      if (ref.records.every((record) => known.has(record))) continue;
      taken.push(ref);
      if (!isOfRepository(this.#git, ref)) continue;
      const refusal = lost(services, signer.name);
      try {
        this.#add((await this.#listing(services, ref)).rows, signer, ref, known);
        this.#ignored.push({
          code: "LOST_RECORD",
          message: `${ref.name} counts as it was. ${refusal.message} ${refusal.next}`,
        });
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        this.unreadable.push({ id: oneLine(ref.name), refusal });
      }
    }
    return taken.filter(({ records }) => records.length > 0);
  }

  /** Takes the rows that are not `known` yet, and gives those of them that have findings or decisions. */
  #add(rows: readonly ListedRecord[], signer: TrustedKey, ref: RecordRef, known: Set<string>): string[] {
    const mayReview = signer.may.includes("review");
    const weighty: string[] = [];
    let refused = 0;
    for (const row of rows) {
      if (known.has(row.record)) continue;
      known.add(row.record);
      if (row.kind === "decision") this.#decisions.push({ row, signer, ref });
      else if (mayReview) this.reviews.push({ row, signer, ref });
      else refused++;
      if (row.kind === "decision" || row.hasFindings) weighty.push(row.record);
    }
    if (refused > 0) this.#ignored.push(notAllowed(signer, plural(refused, "review"), "review"));
    return weighty;
  }

  async #listing(
    services: Services,
    { name, commit, keyId }: RecordRef,
  ): Promise<{ index: Index; rows: ListedRecord[] }> {
    const known = services.recordRefs.get(name);
    if (known?.commit === commit) return known;
    const index = await indexAt(this.#git, commit, keyId);
    const listing = { commit, index, rows: rowsAt(this.#git, commit, index) };
    services.recordRefs.set(name, listing);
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

function notAllowed({ name }: TrustedKey, what: string, right: string): GateReason {
  return {
    code: "UNTRUSTED_RECORD",
    message:
      `Ignored: ${what} of ${name}. To count that, add "${right}" to that key's "may" in .elenchus.json on the base.`,
  };
}
