import { LRUCache } from "lru-cache";
import { join } from "node:path";
import { MAX_GIT_OBJECT_BYTES } from "../../base/limits.ts";
import { Refusal } from "../../base/refusal.ts";
import { objectDirsOf } from "./alternates.ts";
import { corrupt, missingObject } from "../io/errors.ts";
import { entriesAt } from "../io/files.ts";
import { readLooseObject } from "./loose_object.ts";
import {
  type Commit,
  type Entry,
  type GitObject,
  type HashName,
  ID_BYTES,
  idOf,
  isId,
  type ObjectType,
  parseCommit,
  parseTree,
} from "./object_format.ts";
import { OpenFiles } from "../io/open_files.ts";
import { Pack, type PackResources } from "./pack.ts";

const CACHE_BYTES = 16 * 1024 * 1024;
/** What a cached object costs beside its content. */
const CACHE_ENTRY_BYTES = 512;
const CACHED_TREE_ENTRIES = 50_000;

interface Listing {
  dirs: string[];
  packs: Pack[];
  isPartialClone: boolean;
}

/** A repository's objects: loose, packed or borrowed. Each one is checked against its id. */
export class Objects {
  /** A commit of no files, which no repository stores. It stands for a branch before its first commit. */
  readonly emptyCommit: string;
  readonly #resources: PackResources;
  readonly #trees = new LRUCache<string, Map<string, Entry>>({
    maxSize: CACHED_TREE_ENTRIES,
    sizeCalculation: (tree) => tree.size + 1,
  });
  readonly #emptyTree: string;
  #listing?: Listing;

  /** `check` is asked before each object is read, and may refuse. */
  constructor(
    private readonly commonDir: string,
    readonly hash: HashName,
    private readonly check?: (id: string) => void,
  ) {
    this.#emptyTree = idOf(hash, { type: "tree", content: new Uint8Array() });
    this.emptyCommit = idOf(hash, this.#commitOfNothing());
    this.#resources = {
      files: new OpenFiles(),
      cache: new LRUCache({
        maxSize: CACHE_BYTES,
        sizeCalculation: (object) => object.content.buffer.byteLength + CACHE_ENTRY_BYTES,
      }),
      idBytes: ID_BYTES[hash],
    };
  }

  /** Undefined: the repository does not have it. */
  find(id: string, maxBytes = MAX_GIT_OBJECT_BYTES): GitObject | undefined {
    if (!isId(id, this.hash)) return undefined;
    if (id === this.emptyCommit) return this.#commitOfNothing();
    this.check?.(id);
    try {
      const object = this.#search(id, maxBytes);
      if (object) return object;
    } catch (error) {
      if (!(error instanceof Refusal) || error.code !== "GIT_UNREADABLE") throw error;
    }
    // A `git gc` or `git fetch` may have moved it since the packs were listed.
    this.close();
    return this.#search(id, maxBytes);
  }

  read(id: string, maxBytes?: number): GitObject {
    const object = this.find(id, maxBytes);
    if (!object) throw missingObject(id, this.#list().isPartialClone);
    return object;
  }

  blob(id: string, maxBytes: number): Uint8Array {
    return this.#contentOf(id, "blob", maxBytes);
  }

  tree(id: string): ReadonlyMap<string, Entry> {
    // Git knows the empty tree without storing it.
    if (id === this.#emptyTree) return new Map();
    const cached = this.#trees.get(id);
    const tree = cached ?? parseTree(id, this.#contentOf(id, "tree"), this.hash);
    if (!cached) this.#trees.set(id, tree);
    return tree;
  }

  commit(id: string): Commit {
    return parseCommit(id, this.#contentOf(id, "commit"), this.hash);
  }

  /** `prefix` has two hex digits or more. */
  idsStartingWith(prefix: string): string[] {
    this.close();
    const { dirs, packs } = this.#list();
    const folder = prefix.slice(0, 2);
    const loose = dirs.flatMap((dir) => entriesAt(join(dir, folder))).map(({ name }) => folder + name);
    const packed = packs.flatMap((pack) => pack.index.idsStartingWith(prefix));
    return [...new Set([...loose.filter((id) => id.startsWith(prefix) && isId(id, this.hash)), ...packed])].sort();
  }

  /** Lets go of files. A later read lists the packs again; what was read stays true, since an id names its content. */
  close(): void {
    this.#resources.files.close();
    this.#listing = undefined;
  }

  #commitOfNothing(): GitObject {
    const text = `tree ${this.#emptyTree}\nauthor  <> 0 +0000\ncommitter  <> 0 +0000\n\n`;
    return { type: "commit", content: new TextEncoder().encode(text) };
  }

  #contentOf(id: string, type: ObjectType, maxBytes?: number): Uint8Array {
    const object = this.read(id, maxBytes);
    if (object.type !== type) throw corrupt(`object ${id}`, `is a ${object.type} where a ${type} belongs`);
    return object.content;
  }

  #search(id: string, maxBytes: number): GitObject | undefined {
    const { dirs, packs } = this.#list();
    let object: GitObject | undefined;
    for (const pack of packs) object ??= pack.read(id, maxBytes);
    for (const dir of dirs) object ??= readLooseObject(join(dir, id.slice(0, 2), id.slice(2)), maxBytes);
    if (object && idOf(this.hash, object) !== id) throw corrupt(`object ${id}`, "does not match its id");
    return object;
  }

  #list(): Listing {
    if (this.#listing) return this.#listing;
    const dirs = objectDirsOf(this.commonDir);
    const paths = new Set(
      dirs.flatMap((dir) => entriesAt(join(dir, "pack")).map(({ name }) => join(dir, "pack", name))),
    );
    const stems = [...paths].filter((path) => path.endsWith(".idx")).map((path) => path.slice(0, -".idx".length));
    return this.#listing = {
      dirs,
      packs: stems.filter((stem) => paths.has(`${stem}.pack`)).map((stem) => new Pack(stem, this.#resources)),
      isPartialClone: stems.some((stem) => paths.has(`${stem}.promisor`)),
    };
  }
}
