// Reads the ref of one key. Nothing in it is believed before its signature and its hash have been checked.
import { posix } from "node:path";
import { digestOf } from "../../base/hash.ts";
import { MAX_RECORD_BYTES, MAX_RECORD_INDEX_BYTES, MAX_RECORD_ROWS_BYTES } from "../../base/limits.ts";
import { Refusal } from "../../base/refusal.ts";
import type { Work } from "../../base/work.ts";
import type { Repository } from "../../git/repository.ts";
import { addressOf } from "../../ledger/repository.ts";
import { damaged, tooLarge } from "../../record/faults.ts";
import {
  type Index,
  INDEX_PATH,
  type ListedRecord,
  pagePath,
  parseIndex,
  parsePage,
} from "../../record/signed_index.ts";

export async function indexAt(git: Repository, commit: string, keyId: string): Promise<Index> {
  const index = await parseIndex(textAt(git, commit, INDEX_PATH, MAX_RECORD_INDEX_BYTES), keyId);
  if (index.parents.join() === git.side.namedParentsOf(commit).join()) return index;
  throw damaged("has an index that its key signed for another commit");
}

/** In the order in which they were shared. */
export function rowsAt(git: Repository, commit: string, index: Index): ListedRecord[] {
  const pages: ListedRecord[][] = [];
  let bytes = 0;
  for (const hash of index.pages) {
    const text = textAt(git, commit, pagePath(hash));
    bytes += text.length;
    if (bytes > MAX_RECORD_ROWS_BYTES) throw tooLarge(MAX_RECORD_ROWS_BYTES);
    pages.push(parsePage(text, hash));
  }
  return [...pages, index.rows].flat();
}

export function textAt(git: Repository, commit: string, path: string, maxBytes = MAX_RECORD_BYTES): string {
  let bytes: Uint8Array | undefined;
  try {
    bytes = git.side.bytesAt(commit, path, maxBytes);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.code === "TOO_LARGE") throw tooLarge(maxBytes);
    throw new Refusal("RECORD_DAMAGED", { problem: `is not whole in this clone (${error.message})`, next: error.next });
  }
  if (!bytes) throw damaged(`lacks the file ${path}`);
  return new TextDecoder().decode(bytes);
}

/** Whether one of the `others` has gone on from this commit. */
export async function isBehind(
  git: Repository,
  commit: string,
  others: readonly string[],
  work: Work,
): Promise<boolean> {
  for (const other of others) {
    try {
      if (other !== commit && await git.side.isAncestor(commit, other, work)) return true;
    } catch (error) {
      // A ref may name what is no commit. Reading it says so.
      if (!(error instanceof Refusal)) throw error;
    }
  }
  return false;
}

/** By its commits. Only where a shallow clone leaves that open does a remote's name settle it. */
export function isOfRepository(git: Repository, { repository }: Pick<Index, "repository">): boolean {
  const isNamesake = namesOf(git).some((name) => repository.names.includes(name));
  if (isNamesake && (repository.isShallow || git.isShallow)) return true;
  return repository.anchors.some((anchor) => git.hasCommit(anchor));
}

/** The last part of an address is what mirrors, forks and aliases of a host have in common. A clone with no remote may be one. */
export function namesOf(git: Repository): string[] {
  const addresses = git.remoteUrls.length > 0 ? git.remoteUrls : [git.side.commonDir];
  return addresses.map((url) => digestOf(posix.basename(addressOf(url))).toString(36));
}
