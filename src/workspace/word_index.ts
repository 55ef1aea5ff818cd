// Which files hold a word. It only says where to look: two words may share a hash, but no file is missed.

export interface IndexedFile {
  path: string;
  hashes: Int32Array;
}

const FNV_OFFSET = 0x811c9dc5 | 0;
const FNV_PRIME = 16777619;
const RECENT_SLOTS = 1 << 13;
const BUCKETS = 1 << 18;

/** For each byte of UTF-8, its lower case if it is part of a word, and else 0. Only ASCII is. */
const FOLDED = Uint8Array.from({ length: 256 }, (_, code) => {
  const character = String.fromCharCode(code);
  return /\w/.test(character) ? character.toLowerCase().charCodeAt(0) : 0;
});
const ENCODER = new TextEncoder();

/** Keeps its buffers from one text to the next: making them anew takes longer than hashing most files. */
export class WordHasher {
  readonly #recent = new Int32Array(RECENT_SLOTS);
  #found = new Int32Array();

  /** One hash for each word of a text or its UTF-8, whatever its case. Most repeats are left out. */
  hashesOf(content: string | Uint8Array): Int32Array {
    const bytes = typeof content === "string" ? ENCODER.encode(content) : content;
    if (this.#found.length < bytes.length) this.#found = new Int32Array(bytes.length);
    const recent = this.#recent.subarray(0, 1 << (32 - Math.clz32(bytes.length >> 2))).fill(0);
    return this.#found.slice(0, hashInto(this.#found, bytes, recent));
  }
}

/** Returns how many hashes it wrote. The length of `recent` is a power of two. */
function hashInto(found: Int32Array, text: Uint8Array, recent: Int32Array): number {
  let count = 0;
  let hash = FNV_OFFSET;
  for (let at = 0; at < text.length; at++) {
    const folded = FOLDED[text[at]];
    if (folded !== 0) hash = Math.imul(hash ^ folded, FNV_PRIME);
    else if (hash !== FNV_OFFSET) {
      // An empty slot holds 0, so no hash may be.
      const word = hash | 1;
      const slot = (word >>> 16) & (recent.length - 1);
      if (recent[slot] !== word) found[count++] = word;
      recent[slot] = word;
      hash = FNV_OFFSET;
    }
  }
  if (hash !== FNV_OFFSET) found[count++] = hash | 1;
  return count;
}

/** From the hash of a word to the files that hold it. */
export class WordTable {
  /** Every word of every file is one entry, chained to the next one in its bucket. Entry 0 ends a chain. */
  readonly #first = new Int32Array(BUCKETS);
  readonly #next: Int32Array;
  readonly #hashes: Int32Array;
  readonly #owners: Int32Array;

  constructor(readonly files: readonly IndexedFile[]) {
    const size = files.reduce((sum, { hashes }) => sum + hashes.length, 1);
    this.#next = new Int32Array(size);
    this.#hashes = new Int32Array(size);
    this.#owners = new Int32Array(size);
    let entry = 1;
    for (const [file, { hashes }] of files.entries()) {
      this.#hashes.set(hashes, entry);
      this.#owners.fill(file, entry, entry + hashes.length);
      entry += hashes.length;
    }
    while (--entry > 0) {
      const bucket = bucketOf(this.#hashes[entry]);
      this.#next[entry] = this.#first[bucket];
      this.#first[bucket] = entry;
    }
  }

  /** Whether it was made from these very files. */
  isOf(files: readonly IndexedFile[]): boolean {
    return files.length === this.files.length &&
      files.every(({ path, hashes }, at) => this.files[at].path === path && this.files[at].hashes === hashes);
  }

  /** In the order of the files. */
  pathsWith(hash: number): string[] {
    const paths: string[] = [];
    let last = -1;
    for (let entry = this.#first[bucketOf(hash)]; entry !== 0; entry = this.#next[entry]) {
      if (this.#hashes[entry] !== hash || this.#owners[entry] === last) continue;
      last = this.#owners[entry];
      paths.push(this.files[last].path);
    }
    return paths;
  }
}

export class WordIndex {
  readonly #hasher = new WordHasher();

  constructor(
    private readonly table: WordTable,
    /** Not masked: for parsers and filters, never for output. Undefined for a file that has no text. */
    readonly textOf: (path: string) => string | undefined,
  ) {}

  /** The files, sorted, that hold every word of `name` as a whole word, in any case. */
  holders(name: string): string[] {
    const [first, ...others] = [...this.#hasher.hashesOf(name)].map((hash) => this.table.pathsWith(hash));
    // A name in another script has no word that was hashed.
    if (!first) return this.table.files.map(({ path }) => path).filter((path) => this.textOf(path)?.includes(name));
    const sets = others.map((paths) => new Set(paths));
    return first.filter((path) => sets.every((paths) => paths.has(path)));
  }
}

function bucketOf(hash: number): number {
  return (hash >>> 1) & (BUCKETS - 1);
}
