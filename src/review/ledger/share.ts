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
import type { Origin } from "../../ledger/repository.ts";
import { isSignedBy, type KeyPair, signatureOf } from "../../record/keys.ts";
import { publishedDecision, publishedReview, recordWriter } from "../../record/published.ts";
import { faultOf } from "../../record/records.ts";
import { streamOf } from "../../record/stream.ts";
import type { Project } from "../open_project.ts";
import { additionTo, catchingUp, type NewRecord, readOwnRef } from "../record/own_ref.ts";
import { withRepository } from "../scope/repository.ts";
import { type Catalog, currentCatalog, storedOf } from "./catalog.ts";
import { localDecisions } from "./decisions.ts";
import { entriesHere } from "./repository_id.ts";

export interface Share {
  /** For `git fast-import`. */
  stream: string;
  reviews: number;
  decisions: number;
  /** What was left out, or mended. */
  notes: string[];
}

interface Choice {
  /** The hashes of the records that the key has shared. */
  known: ReadonlySet<string>;
  notes: string[];
  jsonOf: ReturnType<typeof recordWriter>;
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
  return await withRepository(project.workspace, async (git) => {
    const own = await readOwnRef(git, pair, project.work);
    const known = new Set(own.sound.flatMap(({ rows }) => rows.map(({ record }) => record)));
    const notes = own.faults.map((fault) => `${own.name} ${fault}. It is made again from what is sound.`);
    const { services, workspace, work } = project;
    const catalog = await currentCatalog(services, work);
    const origins = [...catalog.rows, ...catalog.unreadable].flatMap(({ origin }) => origin ?? []);
    const here = await entriesHere(project, origins);
    const checkouts = checkoutsOf([{ workspace: workspace.root, folder: here.folder }, ...here.ours]);
    const choice = { known, notes, jsonOf: recordWriter(checkouts, services.gitEnv.home) };
    const reviews = await newReviews(project, catalog, here, choice);
    const decisions = await newDecisions(project, choice);
    const command = await additionTo(git, own, [...reviews, ...decisions], { name, anchors: anchorsOf(git) });
    const stream = streamOf([...command ? [command] : [], ...await catchingUp(git, own, work)]);
    return { stream, reviews: reviews.length, decisions: decisions.length, notes };
  });
}

/** The default branch is what every other clone has, and its tip is what a shallow one is likeliest to. */
function anchorsOf(git: Repository): string[] {
  const tip = attempt(() => git.resolve(git.defaultBase() ?? "HEAD"));
  const anchor = git.anchorOf(tip);
  return anchor ? [anchor, tip!] : [];
}

/** The top of each work tree in which these were reviewed. */
function checkoutsOf(origins: readonly Pick<Origin, "workspace" | "folder">[]): string[] {
  const tops = origins.map(({ workspace, folder }) => join(workspace, posix.relative(`/${folder}`, "/")));
  return [...new Set(tops)];
}

async function newReviews(
  { services, workspace, work }: Project,
  { rows, unreadable }: Catalog,
  { folder: here, ours }: { folder: string; ours: Set<Origin> },
  { known, notes, jsonOf }: Choice,
): Promise<NewRecord[]> {
  for (const { id, origin, refusal } of unreadable) {
    if (!origin || ours.has(origin)) notes.push(`${id} cannot be read, and is not shared. ${refusal.message}`);
  }
  const lastShared = new Map(services.store.ledger.readIndex(LAST_SHARED) as [string, string][] | undefined);
  const hashes = new Map<string, string>();
  const records: NewRecord[] = [];
  const pace = pacer(work);
  for (const row of rows.toReversed()) {
    const version = `${VERSION} ${row.id} ${row.stamp}`;
    const last = lastShared.get(version);
    if (last !== undefined) hashes.set(version, last);
    if (!ours.has(row.origin) || last === "" || (last && known.has(last))) continue;
    await pace();
    const { entry } = await storedOf(services, row, work);
    const folder = row.origin.workspace === workspace.root ? here : row.origin.folder;
    const json = jsonOf(publishedReview(entry));
    const record = isWorthSharing(entry, row.isEmpty) ? hashOf(json) : "";
    const fault = record && faultOf(json, "review");
    if (fault) {
      notes.push(`${row.id} is not shared: its record ${fault}.`);
      continue;
    }
    hashes.set(version, record);
    if (record && !known.has(record)) records.push({ row: { ...rowOf(entry), record, folder }, json });
  }
  services.store.ledger.writeIndex(LAST_SHARED, [...hashes]);
  return records;
}

/** An unfinished review vouches for nothing. But what would close the gate here must close it everywhere. */
function isWorthSharing({ ending, findings, files, isTriage }: ReviewEntry, isEmpty: boolean): boolean {
  if (findings.some(({ isHeld, closures }) => isHeld || closures.length > 0)) return true;
  if (Object.values(files).some(({ isDoubted }) => isDoubted)) return true;
  return ending !== undefined && !isEmpty && !isTriage;
}

async function newDecisions(project: Project, { known, notes, jsonOf }: Choice): Promise<NewRecord[]> {
  const records = new Map<string, NewRecord>();
  for (const { decision, folder } of await localDecisions(project)) {
    const json = jsonOf(publishedDecision(decision));
    const record = hashOf(json);
    const row = { kind: "decision" as const, at: decision.at, keys: keysOfDecision(decision), record, folder };
    if (known.has(record)) continue;
    const fault = faultOf(json, "decision");
    if (fault) notes.push(`The decision of ${decision.at} is not shared: its record ${fault}.`);
    else records.set(record, { row, json });
  }
  return [...records.values()];
}
