// Adds records to a key's ref, and joins what its copies hold, so that no share loses what another added.
import { hashOf } from "../../base/hash.ts";
import { Refusal } from "../../base/refusal.ts";
import { clip } from "../../base/text.ts";
import type { Work } from "../../base/work.ts";
import type { Repository } from "../../git/repository.ts";
import { keyIdOf, type KeyPair } from "../../record/keys.ts";
import { encodeRecord } from "../../record/records.ts";
import {
  type Index,
  INDEX_PATH,
  indexText,
  type ListedRecord,
  paged,
  pagePath,
  recordPath,
} from "../../record/signed_index.ts";
import { commitCommand, resetCommand } from "../../record/stream.ts";
import { indexAt, isBehind, isOfRepository, namesOf, rowsAt } from "./record_ref.ts";
import { FETCHED_REFS, OWN_REFS, recordRefs } from "./ref_names.ts";

export interface NewRecord {
  row: ListedRecord;
  json: string;
}

/** A commit of the ref that is as its key left it. */
interface SoundCommit {
  commit: string;
  index: Index;
  rows: ListedRecord[];
  /** By path, the id of each file but the index. */
  files: Map<string, string>;
}

export interface OwnRef {
  pair: KeyPair;
  name: string;
  /** Where the ref is in this clone. */
  local?: string;
  /** The copies of the ref that no other copy has in its history, the fetched ones first. */
  tips: string[];
  sound: SoundCommit[];
  /** What was wrong with the tips that are not sound. */
  faults: string[];
}

/** So far back is a sound commit looked for. */
const MAX_STEPS_BACK = 50;
/** The first and the latest few. */
const KEPT_MARKS = 4;

export async function readOwnRef(git: Repository, pair: KeyPair, work: Work): Promise<OwnRef> {
  const keyId = keyIdOf(pair.publicKey);
  const name = OWN_REFS + keyId;
  const refs = recordRefs(git).filter((ref) => ref.keyId === keyId);
  const local = refs.find((ref) => ref.name === name)?.commit;
  const own: OwnRef = { pair, name, local, tips: [], sound: [], faults: [] };
  const commits = [...new Set(refs.map(({ commit }) => commit))];
  for (const commit of commits) {
    const isTip = !await isBehind(git, commit, commits, work);
    if (isTip) own.tips.push(commit);
    // A copy that is behind is read too: whoever moved the other one on may have left nothing sound within reach.
    const sound = await lastSoundCommit(git, commit, keyId, isTip ? own.faults : [], work);
    if (sound) own.sound.push(sound);
  }
  own.sound.sort((a, b) => b.rows.length - a.rows.length);
  return own;
}

async function lastSoundCommit(
  git: Repository,
  tip: string,
  keyId: string,
  faults: string[],
  work: Work,
): Promise<SoundCommit | undefined> {
  let commit: string | undefined = tip;
  for (let step = 0; commit && step < MAX_STEPS_BACK; step++, commit = git.side.parentsOf(commit)[0]) {
    let fault = "has files that its key did not put there, or lacks some that it did";
    try {
      const index = await indexAt(git, commit, keyId);
      const files = await git.side.filesAt(commit, work);
      files.delete(INDEX_PATH);
      if (!isOfRepository(git, index)) fault = "is of another repository";
      else if (digestOfFiles(files) === index.files) return { commit, index, rows: rowsAt(git, commit, index), files };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code === "RECORD_TOO_NEW") {
        throw new Refusal(error.code, { problem: `This key's ref ${error.message}.`, next: error.next });
      }
      fault = error.message;
    }
    if (step === 0) faults.push(fault);
  }
}

/** The command of fast-import that makes the ref hold all that its copies do, and `records`. Undefined if it does. */
export async function additionTo(
  git: Repository,
  own: OwnRef,
  records: readonly NewRecord[],
  signer: { name: string; anchors: string[] },
): Promise<string | undefined> {
  const [fullest, ...others] = own.sound;
  const linked = new Map(fullest?.files);
  const rows = [...fullest?.index.rows ?? []];
  for (const other of others) {
    for (const row of other.rows) {
      const path = recordPath(row.record);
      if (linked.has(path)) continue;
      linked.set(path, other.files.get(path)!);
      rows.push(row);
    }
  }
  const hasNews = records.length > 0 || linked.size > (fullest?.files.size ?? 0);
  if (!hasNews && own.tips.length === 0) return undefined;
  if (!hasNews && own.tips.length === 1 && own.tips[0] === fullest?.commit) {
    return own.local === fullest.commit ? undefined : resetCommand(own.name, fullest.commit);
  }

  const written = new Map(records.map(({ row, json }) => [recordPath(row.record), encodeRecord(json)]));
  const { pages, rest } = paged([...rows, ...records.map(({ row }) => row)]);
  for (const page of pages) written.set(pagePath(hashOf(page)), page);
  const files = new Map(linked);
  for (const [path, text] of written) files.set(path, git.side.idOf(text));
  const parents = own.tips.toSorted((a, b) => Number(b === fullest?.commit) - Number(a === fullest?.commit));
  const earlier = own.sound.map(({ index }) => index.repository);
  const index = {
    name: clip(signer.name, 100),
    repository: {
      anchors: firstAndLatest([...earlier.flatMap(({ anchors }) => anchors), ...signer.anchors]),
      names: firstAndLatest([...earlier.flatMap(({ names }) => names), ...namesOf(git)]),
      isShallow: git.isShallow && earlier.every(({ isShallow }) => isShallow),
    },
    parents,
    files: digestOfFiles(files),
    pages: [...fullest?.index.pages ?? [], ...pages.map((page) => hashOf(page))],
    rows: rest,
  };
  written.set(INDEX_PATH, await indexText(index, own.pair));

  const startsEmpty = parents[0] !== fullest?.commit;
  for (const path of startsEmpty ? [] : fullest?.files.keys() ?? []) linked.delete(path);
  return commitCommand({
    ref: own.name,
    parents,
    seconds: Math.floor(Date.now() / 1000),
    startsEmpty,
    linked,
    written,
  });
}

/**
 * A clone that has signed with another key keeps that key's ref, and git refuses to push one that lags. These commands
 * of fast-import move each up to its fetched copy.
 */
export async function catchingUp(git: Repository, own: OwnRef, work: Work): Promise<string[]> {
  const refs = recordRefs(git);
  const commands: string[] = [];
  for (const { name, commit, keyId } of refs) {
    if (name === own.name || name !== OWN_REFS + keyId) continue;
    const fetched = refs.find((ref) => ref.name === FETCHED_REFS + keyId)?.commit;
    if (fetched && await isBehind(git, commit, [fetched], work)) commands.push(resetCommand(name, fetched));
  }
  return commands;
}

function digestOfFiles(files: ReadonlyMap<string, string>): string {
  return hashOf(Array.from(files, ([path, id]) => `${id} ${path}`).sort().join("\n"));
}

function firstAndLatest(marks: readonly string[]): string[] {
  return [...new Set([...marks.slice(0, KEPT_MARKS), ...marks.slice(-KEPT_MARKS)])];
}
