// Refs that hold data beside the project's history. Their trees are no work tree's, so paths start at their top.
import { remember } from "../base/collections.ts";
import type { Work } from "../base/work.ts";
import type { Layout } from "./config/layout.ts";
import { History } from "./objects/history.ts";
import { idOf, isRegular } from "./objects/object_format.ts";
import type { Objects } from "./objects/objects.ts";
import { filesBelow, lookUp } from "./objects/trees.ts";
import { Refs } from "./refs/refs.ts";

export class SideRefs {
  readonly #roots = new Map<string, string>();

  constructor(private readonly layout: Layout, private readonly objects: Objects) {}

  get commonDir(): string {
    return this.layout.commonDir;
  }

  /** Each folder ends in "/". */
  below(folders: readonly string[]): { name: string; id: string }[] {
    const refs = new Refs(this.layout);
    return folders.flatMap((folder) => refs.below(folder));
  }

  /** Undefined: the commit has no regular file there. */
  bytesAt(commit: string, path: string, maxBytes: number): Uint8Array | undefined {
    const found = lookUp(this.objects, this.#rootOf(commit), path);
    return found?.rest === "" && isRegular(found.entry.mode) ? this.objects.blob(found.entry.id, maxBytes) : undefined;
  }

  /** By path, the id of each file. */
  async filesAt(commit: string, work: Work): Promise<Map<string, string>> {
    const files = await filesBelow(this.objects, [{ id: this.#rootOf(commit), path: "" }], { ...work, prefix: "" });
    return new Map(Array.from(files, ([path, { mode, id }]) => [path, isRegular(mode) ? id : ""]));
  }

  /** The id that a file with this text will have. */
  idOf(text: string): string {
    return idOf(this.layout.hash, { type: "blob", content: new TextEncoder().encode(text) });
  }

  parentsOf(commit: string): string[] {
    return this.#history().parentsOf(commit);
  }

  /** Also those that a shallow clone lacks. */
  namedParentsOf(commit: string): readonly string[] {
    return this.objects.commit(commit).parents;
  }

  async isAncestor(older: string, newer: string, work: Work): Promise<boolean> {
    return await this.#history().mergeBase(older, [newer], work) === older;
  }

  #history(): History {
    return new History(this.objects, this.layout.commonDir);
  }

  #rootOf(commit: string): string {
    return remember(this.#roots, commit, () => this.objects.commit(commit).tree);
  }
}
