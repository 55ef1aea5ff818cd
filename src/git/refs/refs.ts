import { join } from "node:path";
import { remember } from "../../base/collections.ts";
import { byteLength } from "../../base/tokens.ts";
import { corrupt } from "../io/errors.ts";
import { entriesAt, linesAt, textAt } from "../io/files.ts";
import { type HashName, ID_BYTES, isId } from "../objects/object_format.ts";
import { readReftables, type RefValue } from "./reftable.ts";

const MAX_SYMBOLIC_DEPTH = 5;
const MAX_NAME_BYTES = 255;
const PER_WORKTREE = /^(?!refs\/)|^refs\/(bisect|worktree|rewritten)\//;
/** These stay plain files in the git directory, however refs are stored. */
const ALWAYS_FILES = ["FETCH_HEAD", "MERGE_HEAD"];
/** What `git check-ref-format` forbids. It also keeps a name from leaving the git directory. */
// deno-lint-ignore no-control-regex
const FORBIDDEN = /[\x00-\x20\x7f~^:?*[\\]|\.\.|@\{|\/[/.]|\.lock(\/|$)|[/.]$/;

/** Where a repository keeps its refs, and how. */
export interface RefStore {
  gitDir: string;
  /** These hold the refs of this worktree and the shared ones: the git directories, unless others are named. */
  refDir: string;
  commonRefDir: string;
  hash: HashName;
  hasReftable: boolean;
}

/** The refs as they are now. Shared files are read once, so make a new one for each question. */
export class Refs {
  readonly #stacks = new Map<string, Map<string, RefValue | undefined>>();
  #packed?: string;

  constructor(private readonly store: RefStore) {}

  /** Follows symbolic refs from a full name. There is no `id` if the last of them does not exist. */
  follow(start: string): { name: string; id?: string } {
    for (let name = start, depth = 0; depth <= MAX_SYMBOLIC_DEPTH; depth++) {
      const value = this.#read(name);
      if (!value || "id" in value) return { name, id: value?.id };
      name = value.target;
    }
    throw corrupt(`ref ${start}`, "is in a loop of symbolic refs");
  }

  /** The ref that git takes a short name to mean. */
  find(short: string): { name: string; id: string } | undefined {
    const prefixes = ["", "refs/", "refs/tags/", "refs/heads/", "refs/remotes/"];
    for (const candidate of [...prefixes.map((prefix) => prefix + short), `refs/remotes/${short}/HEAD`]) {
      const { name, id } = this.follow(candidate);
      if (id) return { name, id };
    }
    return undefined;
  }

  /** The refs whose names start with `folder`, which ends in "/", sorted by name. */
  below(folder: string): { name: string; id: string }[] {
    const refs: { name: string; id: string }[] = [];
    for (const name of this.namesBelow(folder)) {
      const { id } = this.follow(name);
      if (id) refs.push({ name, id });
    }
    return refs;
  }

  /** Their names alone, among which may be that of a deleted one. */
  namesBelow(folder: string): string[] {
    const { commonRefDir, hasReftable } = this.store;
    const names = hasReftable
      ? [...this.#stackIn(commonRefDir).keys()]
      : [...this.#looseBelow(folder), ...this.#packedBelow(folder)];
    return [...new Set(names.filter((name) => name.startsWith(folder)))].sort();
  }

  /** The other parents of a merge that is not yet committed. */
  beingMerged(): string[] {
    return linesAt(join(this.store.gitDir, "MERGE_HEAD")).filter((line) => isId(line, this.store.hash));
  }

  /** Where HEAD's branch, or a detached HEAD, has been since it was last started anew. Empty without a reflog file. */
  formerTips(): string[] {
    const { name } = this.follow("HEAD");
    const dir = PER_WORKTREE.test(name) ? this.store.refDir : this.store.commonRefDir;
    const moves = linesAt(join(dir, "logs", name));
    const start = moves.findLastIndex((move) => /\t(?:branch: Reset to|checkout:) /.test(move));
    return moves.slice(Math.max(0, start)).map((move) => move.split(" ")[1]);
  }

  #read(name: string): RefValue | undefined {
    if (FORBIDDEN.test(name) || !/^refs\/|^([A-Z_]+_)?HEAD$/.test(name)) return undefined;
    const { gitDir, refDir, commonRefDir, hasReftable } = this.store;
    if (ALWAYS_FILES.includes(name)) return this.#readLoose(join(gitDir, name));
    const dir = PER_WORKTREE.test(name) ? refDir : commonRefDir;
    if (!hasReftable) return this.#readLoose(join(dir, name)) ?? this.#readPacked(name);
    return this.#stackIn(dir).get(name);
  }

  #stackIn(dir: string): Map<string, RefValue | undefined> {
    return remember(this.#stacks, dir, () => readReftables(join(dir, "reftable"), ID_BYTES[this.store.hash]));
  }

  #looseBelow(folder: string): string[] {
    return entriesAt(join(this.store.commonRefDir, folder))
      .flatMap(({ name, isDirectory }) => isDirectory ? this.#looseBelow(`${folder}${name}/`) : [folder + name]);
  }

  #packedBelow(folder: string): string[] {
    const text = this.#packedText();
    const names: string[] = [];
    for (let at = text.indexOf(` ${folder}`); at >= 0; at = text.indexOf(` ${folder}`, at + 1)) {
      names.push(text.slice(at + 1, text.indexOf("\n", at)));
    }
    return names;
  }

  #packedText(): string {
    const path = join(this.store.commonRefDir, "packed-refs");
    const text = this.#packed ??= textAt(path) ?? "";
    if (text !== "" && !text.endsWith("\n")) throw corrupt(path, "is cut short");
    return text;
  }

  #readLoose(path: string): RefValue | undefined {
    // No file has so long a name, and to ask for one is an error.
    if (path.split(/[\\/]/).some((name) => byteLength(name) > MAX_NAME_BYTES)) return undefined;
    const text = textAt(path);
    // A fetch that failed leaves an empty FETCH_HEAD.
    if (text === undefined || (text === "" && path.endsWith("FETCH_HEAD"))) return undefined;
    if (text.startsWith("ref:")) return { target: text.slice("ref:".length).trim() };
    return this.#valueOf(text.split(/\s/, 1)[0], path);
  }

  #readPacked(name: string): RefValue | undefined {
    const path = join(this.store.commonRefDir, "packed-refs");
    const text = this.#packedText();
    const end = text.indexOf(` ${name}\n`);
    return end < 0 ? undefined : this.#valueOf(text.slice(text.lastIndexOf("\n", end) + 1, end), path);
  }

  #valueOf(id: string, path: string): RefValue {
    if (!isId(id, this.store.hash)) throw corrupt(path, "holds no object id where one belongs");
    return { id };
  }
}
