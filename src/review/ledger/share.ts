// Chooses what this data directory knows of a repository that its key has not shared yet.
import { join, posix } from "node:path";
import { attempt } from "../../base/attempt.ts";
import { hashOf } from "../../base/hash.ts";
import { Refusal } from "../../base/refusal.ts";
import { VERSION } from "../../base/version.ts";
import { pacer } from "../../base/work.ts";
import type { Repository } from "../../git/repository.ts";
import type { ReviewEntry } from "../../ledger/entries.ts";
import { keysOfDecision, rowOf } from "../../ledger/index.ts";
import { isSignedBy, type KeyPair, signatureOf } from "../../record/keys.ts";
import { publishedDecision, publishedReview, recordWriter } from "../../record/published.ts";
import { faultOf } from "../../record/records.ts";
import type { ListedRecord } from "../../record/signed_index.ts";
import { streamOf } from "../../record/stream.ts";
import type { Project } from "../open_project.ts";
import { additionTo, catchingUp, type NewRecord, readOwnRef } from "../record/own_ref.ts";
import { withRepository } from "../scope/repository.ts";
import { catalogHere, currentCatalog, type Row, storedOf } from "./catalog.ts";
import { localDecisions } from "./decisions.ts";

export interface Share {
  /** For `git fast-import`. */
  stream: string;
  reviews: number;
  decisions: number;
  /** What was left out, or mended. */
  notes: string[];
}

/** By review, the stamp of its log and the hash of its record then, so that a share reads only what is new. */
const LAST_SHARED = ".shared";

/** `name` is what the signer calls themselves. */
export async function share(project: Project, pair: KeyPair, name: string): Promise<Share> {
  if (!await isSignedBy(pair.publicKey, "", await signatureOf(pair, ""))) {
    throw new Refusal("BAD_KEY", {
      problem: "The private key has been altered.",
      next: "Copy it again, or make another with `elenchus key --new`.",
    });
  }
  const { workspace, work } = project;
  return await withRepository(workspace, async (git) => {
    const own = await readOwnRef(git, pair, work);
    const known = new Set(own.sound.flatMap(({ rows }) => rows.map(({ record }) => record)));
    const notes = own.faults.map((fault) => `${own.name} ${fault}. It is made again from what is sound.`);
    const records = await newRecords(project, known, notes);
    const command = await additionTo(git, own, records, { name, anchors: anchorsOf(git) });
    const stream = streamOf([...command ? [command] : [], ...await catchingUp(git, own, work)]);
    const decisions = records.filter(({ row }) => row.kind === "decision").length;
    return { stream, reviews: records.length - decisions, decisions, notes };
  });
}

/** The default branch is what every other clone has, and its tip is what a shallow one is likeliest to. */
function anchorsOf(git: Repository): string[] {
  const tip = attempt(() => git.resolve(git.defaultBase() ?? "HEAD"));
  const anchor = git.anchorOf(tip);
  return anchor ? [anchor, tip!] : [];
}

/** `known` has the hashes of the records that the key has shared. */
async function newRecords(project: Project, known: Set<string>, notes: string[]): Promise<NewRecord[]> {
  const { services, workspace, work } = project;
  const catalog = await currentCatalog(services, work);
  const { folder: here, rows, unreadable } = await catalogHere(project, catalog);
  for (const { id, refusal } of unreadable) notes.push(`${id} cannot be read, and is not shared. ${refusal.message}`);
  const origins = [{ workspace: workspace.root, folder: here }, ...rows.map(({ origin }) => origin)];
  const checkouts = new Set(origins.map((origin) => join(origin.workspace, posix.relative(`/${origin.folder}`, "/"))));
  const jsonOf = recordWriter([...checkouts], services.gitEnv.home);
  const records: NewRecord[] = [];
  function add(name: string, json: string, row: ListedRecord): void {
    if (known.has(row.record)) return;
    const fault = faultOf(json, row.kind === "decision" ? "decision" : "review");
    if (fault) notes.push(`${name} is not shared: its record ${fault}.`);
    else records.push({ row, json });
    known.add(row.record);
  }

  const versionOf = ({ id, stamp }: Row) => `${VERSION} ${id} ${stamp}`;
  const hashes = new Map(services.store.ledger.readIndex(LAST_SHARED) as [string, string][] | undefined);
  const pace = pacer(work);
  for (const row of rows.toReversed()) {
    const last = hashes.get(versionOf(row));
    if (last === "" || (last && known.has(last))) continue;
    await pace();
    const { entry } = await storedOf(services, row, work);
    const folder = row.origin.workspace === workspace.root ? here : row.origin.folder;
    const json = jsonOf(publishedReview(entry));
    const record = isWorthSharing(entry, row.isEmpty) ? hashOf(json) : "";
    hashes.set(versionOf(row), record);
    if (record) add(row.id, json, { ...rowOf(entry), record, folder });
  }
  const versions = new Set(catalog.rows.map(versionOf));
  services.store.ledger.writeIndex(LAST_SHARED, [...hashes].filter(([version]) => versions.has(version)));

  for (const { decision, folder } of await localDecisions(project)) {
    const json = jsonOf(publishedDecision(decision));
    const row = { kind: "decision" as const, at: decision.at, keys: keysOfDecision(decision), folder };
    add(`The decision of ${decision.at}`, json, { ...row, record: hashOf(json) });
  }
  return records;
}

/** An unfinished review vouches for nothing. But what would close the gate here must close it everywhere. */
function isWorthSharing({ ending, findings, files, isTriage }: ReviewEntry, isEmpty: boolean): boolean {
  if (findings.some(({ isHeld, closures }) => isHeld || closures.length > 0)) return true;
  if (Object.values(files).some(({ isDoubted }) => isDoubted)) return true;
  return ending !== undefined && !isEmpty && !isTriage;
}
