// Reads many files to learn which are worth a closer look. What it reads is not masked, and never served.
import { sep } from "node:path";
import { attempt } from "../base/attempt.ts";
import { isBinaryName, isPictureOrFont } from "../base/file_kinds.ts";
import { MAX_FILE_BYTES, MAX_KEPT_TEXT_CHARS } from "../base/limits.ts";
import { pacer, type Work } from "../base/work.ts";
import { decodeSource } from "./source.ts";
import type { Listing } from "./walk.ts";
import { settledStamp, Witnesses } from "./witnesses.ts";
import { type IndexedFile, WordHasher, WordIndex, WordTable } from "./word_index.ts";
import { isBundle } from "./machine_written.ts";

/** The part of a `Workspace` that a scan needs. */
interface Readable {
  root: string;
  /** Set if its files are not those on the disk. */
  snapshot?: unknown;
  read(path: string): { text: string } | { skipped: string } | undefined;
}

interface Scanned {
  /** Absent where it cannot vouch for the text, which is then read each time. */
  stamp?: string;
  /** Absent once the memory for texts is used up. */
  text?: string;
  hashes?: Int32Array;
}

const PROGRESS_STEP = 500;
const NO_WORDS = new Int32Array();

/** What the scans of the latest workspace learnt. It stays in memory, since a word may be a secret. */
export class TextScanner {
  readonly #files = new Map<string, Scanned>();
  #root?: string;
  #keptChars = 0;
  #lastWalk?: { root: string; listing: Listing; witnesses: Witnesses };
  #lastTable?: WordTable;

  async listing(root: string, walk: (witnesses: Witnesses) => Promise<Listing>): Promise<Listing> {
    if (this.#lastWalk?.root === root && this.#lastWalk.witnesses.areUnchanged()) return this.#lastWalk.listing;
    const witnesses = new Witnesses();
    const listing = await walk(witnesses);
    this.#lastWalk = { root, listing, witnesses };
    return listing;
  }

  /** Calls `visit` with the text of each of these files, which a walk has just listed, or with undefined if it has none. */
  async eachText(
    workspace: Readable,
    paths: readonly string[],
    work: Work,
    visit: (path: string, text: string | undefined) => void,
  ): Promise<void> {
    await this.#scan(workspace, paths, work, (path, _, readText) => visit(path, readText()));
  }

  /** A bundle is given no words: it holds every short name, uses none of the project's, and takes seconds to parse. */
  async words(workspace: Readable, paths: readonly string[], work: Work): Promise<WordIndex> {
    const indexed: IndexedFile[] = [];
    const hasher = new WordHasher();
    const wordsOf = (path: string, text = "") => isBundle(path, text) ? NO_WORDS : hasher.hashesOf(text);
    const readers = new Map<string, () => string | undefined>();
    await this.#scan(workspace, paths, work, (path, scanned, readText) => {
      indexed.push({ path, hashes: scanned.hashes ??= wordsOf(path, readText()) });
      readers.set(path, () => scanned.text ?? textIn(workspace, path));
    });
    if (!this.#lastTable?.isOf(indexed)) this.#lastTable = new WordTable(indexed);
    return new WordIndex(this.#lastTable, (path) => readers.get(path)?.());
  }

  async #scan(
    workspace: Readable,
    paths: readonly string[],
    work: Work,
    visit: (path: string, scanned: Scanned, readText: () => string | undefined) => void,
  ): Promise<void> {
    const pace = pacer(work);
    for (const [done, path] of paths.entries()) {
      await pace();
      if (done % PROGRESS_STEP === 0) work.progress?.(done, paths.length, "Scanning files");
      // Inside the loop, because a call about another workspace may run during a pause.
      if (workspace.root !== this.#root) this.#turnTo(workspace.root);
      // Telling that a picture is binary costs more than reading all the source around it.
      if (isPictureOrFont(path) && isBinaryName(path)) {
        visit(path, { hashes: NO_WORDS }, () => undefined);
        continue;
      }
      const info = workspace.snapshot ? undefined : attempt(() => Deno.lstatSync(workspace.root + sep + path));
      const stamp = info && settledStamp(info);
      const known = this.#files.get(path);
      if (stamp !== undefined && known?.stamp === stamp) {
        visit(path, known, () => known.text ?? textIn(workspace, path));
        continue;
      }
      const plain = info?.isFile && info.size <= MAX_FILE_BYTES ? plainText(workspace.root, path) : undefined;
      // Other files depend on a declared encoding, which can change without their stamp.
      const text = plain ?? textIn(workspace, path);
      visit(path, this.#keep(path, text, plain === undefined ? undefined : stamp), () => text);
    }
  }

  #keep(path: string, text: string | undefined, stamp: string | undefined): Scanned {
    const known = this.#files.get(path);
    this.#keptChars -= known?.text?.length ?? 0;
    const scanned: Scanned = { stamp };
    if (text === undefined) scanned.hashes = NO_WORDS;
    else if (known?.text === text) scanned.hashes = known.hashes;
    if (text !== undefined && this.#keptChars + text.length <= MAX_KEPT_TEXT_CHARS) {
      scanned.text = text;
      this.#keptChars += text.length;
    }
    this.#files.set(path, scanned);
    return scanned;
  }

  #turnTo(root: string): void {
    this.#root = root;
    this.#files.clear();
    this.#keptChars = 0;
  }
}

/** The text of a file that is valid as it stands. Most are, and this spares them the look for a declared encoding. */
function plainText(root: string, path: string): string | undefined {
  const bytes = attempt(() => Deno.readFileSync(root + sep + path));
  const source = bytes && decodeSource(path, bytes);
  return source?.undecoded ? undefined : source?.text;
}

function textIn(workspace: Readable, path: string): string | undefined {
  const read = workspace.read(path);
  return read && "text" in read ? read.text : undefined;
}
