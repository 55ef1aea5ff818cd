// Reads many files to learn which are worth a closer look. What it reads is not masked, and never served.
import { isUtf8 } from "node:buffer";
import { sep } from "node:path";
import { attempt } from "../base/attempt.ts";
import { isNotebook } from "../base/file_kinds.ts";
import { MAX_FILE_BYTES, MAX_KEPT_TEXT_CHARS } from "../base/limits.ts";
import { pacer, type Work } from "../base/work.ts";
import { decodeSource } from "./source.ts";
import type { Listing } from "./walk.ts";
import { isSettled, stampOf, Witnesses } from "./witnesses.ts";
import { type IndexedFile, WordHasher, WordIndex, WordTable } from "./word_index.ts";
import { isBundle, isLargeScript } from "./machine_written.ts";

/** The part of a `Workspace` that a scan needs. */
interface Readable {
  root: string;
  /** Set if its files are not those on the disk. */
  snapshot?: unknown;
  read(path: string): { text: string } | { skipped: string } | undefined;
}

/** A text, or its UTF-8. Most files are only asked for their words, which takes no decoding. */
type Content = string | Uint8Array;

interface Scanned {
  /** Absent where it cannot vouch for the text, which is then read each time. */
  stamp?: string;
  /** Absent once the memory for texts is used up. */
  content?: Content;
  hashes?: Int32Array;
}

const PROGRESS_STEP = 500;
const NO_WORDS = new Int32Array();
const NO_TEXT: Scanned = { hashes: NO_WORDS };

/** What the scans of the latest workspace learnt. It stays in memory, since a word may be a secret. */
export class TextScanner {
  readonly #files = new Map<string, Scanned>();
  #root?: string;
  #keptChars = 0;
  #lastWalk?: { root: string; listing: Listing; witnesses: Witnesses };
  /** One for code, and one for other files. */
  #lastTables: WordTable[] = [];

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
    await this.#scan(workspace, paths, work, (path, kept, fresh) => visit(path, textOf(workspace, path, kept, fresh)));
  }

  /** A bundle is given no words: it holds every short name, uses none of the project's, and takes seconds to parse. */
  async words(workspace: Readable, paths: readonly string[], work: Work): Promise<WordIndex> {
    const indexed: IndexedFile[] = [];
    const hasher = new WordHasher();
    const scans = new Map<string, Scanned>();
    await this.#scan(workspace, paths, work, (path, scanned, fresh) => {
      if (!scanned.hashes) {
        const content = fresh ?? textOf(workspace, path, scanned) ?? "";
        scanned.hashes = typeof content === "string" && isBundle(path, content) ? NO_WORDS : hasher.hashesOf(content);
      }
      indexed.push({ path, hashes: scanned.hashes });
      scans.set(path, scanned);
    });
    const table = this.#lastTables.find((table) => table.isOf(indexed)) ?? new WordTable(indexed);
    if (table !== this.#lastTables[0]) this.#lastTables = [table, ...this.#lastTables.slice(0, 1)];
    return new WordIndex(table, (path) => scans.get(path) && textOf(workspace, path, scans.get(path)!));
  }

  /** `visit` is given the content of a file that was just read, which there may be no room to keep. */
  async #scan(
    workspace: Readable,
    paths: readonly string[],
    work: Work,
    visit: (path: string, scanned: Scanned, fresh?: Content) => void,
  ): Promise<void> {
    const pace = pacer(work);
    for (const [done, path] of paths.entries()) {
      await pace();
      if (done % PROGRESS_STEP === 0) work.progress?.(done, paths.length, "Scanning files");
      // Inside the loop, because a call about another workspace may run during a pause.
      if (workspace.root !== this.#root) this.#turnTo(workspace.root);
      const info = workspace.snapshot ? undefined : attempt(() => Deno.lstatSync(workspace.root + sep + path));
      const stamp = info && isSettled(info) ? stampOf(info) : undefined;
      const known = this.#files.get(path);
      if (stamp !== undefined && known?.stamp === stamp) {
        visit(path, known);
        continue;
      }
      const plain = info?.isFile && info.size <= MAX_FILE_BYTES ? plainContent(workspace.root, path) : undefined;
      // Other files depend on a declared encoding, which can change without their stamp.
      const content = plain ?? textIn(workspace, path);
      visit(path, this.#keep(path, content, plain === undefined ? undefined : stamp), content);
    }
  }

  #keep(path: string, content: Content | undefined, stamp: string | undefined): Scanned {
    const known = this.#files.get(path);
    this.#keptChars -= known?.content?.length ?? 0;
    const scanned: Scanned = content === undefined ? NO_TEXT : { stamp };
    if (content !== undefined && known?.content === content) scanned.hashes = known.hashes;
    if (content !== undefined && this.#keptChars + content.length <= MAX_KEPT_TEXT_CHARS) {
      scanned.content = content;
      this.#keptChars += content.length;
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

/** Of a file that is valid as it stands. Most are, and this spares them the look for a declared encoding. */
function plainContent(root: string, path: string): Content | undefined {
  const bytes = attempt(() => Deno.readFileSync(root + sep + path));
  if (!bytes) return undefined;
  if (!isNotebook(path) && !isLargeScript(path, bytes.length) && isUtf8(bytes) && !bytes.includes(0)) return bytes;
  const source = decodeSource(path, bytes);
  return source?.undecoded ? undefined : source?.text;
}

function textOf(workspace: Readable, path: string, scanned: Scanned, content = scanned.content): string | undefined {
  if (content === undefined) return scanned === NO_TEXT ? undefined : textIn(workspace, path);
  const text = typeof content === "string" ? content : decodeSource(path, content)?.text;
  if (scanned.content) scanned.content = text;
  return text;
}

function textIn(workspace: Readable, path: string): string | undefined {
  const read = workspace.read(path);
  return read && "text" in read ? read.text : undefined;
}
