// A key's ref holds one signed index, which names every record by its hash. So one signature vouches for all of them,
// and for the absence of any other, and a reader opens only the records that its change has keys in common with.
//
//   index                 the signature, and on a second line an `Index`
//   pages/HASH            older rows, which no later share rewrites
//   records/H/A/HASH      one review or one decision
import * as z from "zod";
import { hashOf } from "../base/hash.ts";
import { isRecord, objectOf } from "../base/json.ts";
import type { IndexRow } from "../ledger/index.ts";
import { damaged, parseJson, tooNew } from "./faults.ts";
import { isSignedBy, keyIdOf, type KeyPair, signatureOf } from "./keys.ts";
import { asciiJson } from "./stream.ts";

interface Listed {
  /** The hash of the record's JSON. */
  record: string;
  /** From the top of the repository to the folder that it is about. */
  folder: string;
  keys: number[];
}

export type ListedReview = Listed & IndexRow;
export type ListedDecision = Listed & { kind: "decision"; at: string };
export type ListedRecord = ListedReview | ListedDecision;

/** Raised when a reader of this format would misjudge what is written, as after a change to the keys of a row. */
const FORMAT = 1;
export const INDEX_PATH = "index";
/** Every share writes the index again, so rows leave it for a page once they take this much. */
const PAGE_BYTES = 8_000;
const HASH = /^[0-9a-f]{32}$/;
const SESSION_ID = /^[\w-]{1,100}$/;
const KINDS: unknown[] = ["change", "audit", "triage"];

const INDEX = z.object({
  key: z.string().regex(/^elenchus-key-[0-9a-f]{64}$/),
  /** What its owner calls themselves. Only `trust` gives a key a name that counts. */
  name: z.string().max(200),
  repository: z.object({
    /** Old commits, which every whole clone has. */
    anchors: z.array(z.string()).max(16),
    /** Digests of what its remotes call it, for clones that lack those. */
    names: z.array(z.string()).max(16),
    /** Every share was made in a shallow clone, whose anchors need not be in any other. */
    isShallow: z.boolean(),
  }),
  /** Those of its commit, so that nobody can put an older index, or another repository's, on top of the ref. */
  parents: z.array(z.string()),
  /** A digest of the ref's other files, by which its owner sees at once that nobody has touched them. */
  files: z.string(),
  pages: z.array(z.string().regex(HASH)),
  /** Those that are on no page yet. */
  rows: z.custom<ListedRecord[]>(areRows),
});

export type Index = z.infer<typeof INDEX>;

export async function indexText(index: Omit<Index, "key">, pair: KeyPair): Promise<string> {
  const json = asciiJson({ format: FORMAT, key: pair.publicKey, ...index });
  return `${await signatureOf(pair, json)}\n${json}\n`;
}

/** Refuses a text that the key with this id did not sign. */
export async function parseIndex(text: string, keyId: string): Promise<Index> {
  const [, signature, json] = /^([0-9a-f]{128})\n([^\n]*)\n$/.exec(text) ?? [];
  const written = parseJson(json ?? "");
  if (!isRecord(written) || typeof written.key !== "string") throw damaged("is cut short or altered");
  if (keyIdOf(written.key) !== keyId) throw damaged("is signed by another key than the one that it is named for");
  if (!await isSignedBy(written.key, json, signature)) throw damaged("has a wrong signature: it is forged or altered");
  if (typeof written.format === "number" && written.format > FORMAT) throw tooNew();
  const { data } = INDEX.safeParse(written, { jitless: true });
  if (!data) throw damaged("has a malformed index");
  return data;
}

export function pagePath(hash: string): string {
  return `pages/${hash}`;
}

/** Two levels keep the trees that a share must write small. */
export function recordPath(hash: string): string {
  return `records/${hash[0]}/${hash[1]}/${hash}`;
}

export function parsePage(text: string, hash: string): ListedRecord[] {
  if (hashOf(text) !== hash) throw damaged("has a page of its index that is cut short or altered");
  const rows = parseJson(text);
  if (!areRows(rows)) throw damaged("has a malformed index");
  return rows;
}

/** The texts of the pages that `rows` fill, and the rows that are left for the index. */
export function paged(rows: readonly ListedRecord[]): { pages: string[]; rest: ListedRecord[] } {
  const pages: string[] = [];
  let rest: ListedRecord[] = [];
  let bytes = 0;
  for (const row of rows) {
    rest.push(row);
    bytes += JSON.stringify(row).length;
    if (bytes < PAGE_BYTES) continue;
    pages.push(asciiJson(rest));
    [rest, bytes] = [[], 0];
  }
  return { pages, rest };
}

/** By hand, because every command checks every row, and a schema takes several times as long. */
function areRows(rows: unknown): rows is ListedRecord[] {
  return Array.isArray(rows) && rows.every((row) => {
    const { record, folder, keys, at, kind, id, startedAt } = objectOf(row);
    if (typeof record !== "string" || !HASH.test(record)) return false;
    if (typeof folder !== "string" || !Array.isArray(keys) || typeof at !== "string") return false;
    if (kind === "decision") return true;
    return KINDS.includes(kind) && typeof id === "string" && SESSION_ID.test(id) && typeof startedAt === "string";
  });
}
