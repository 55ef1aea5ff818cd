import { join } from "node:path";
import { remember } from "../../base/collections.ts";
import { pacer, type Work } from "../../base/work.ts";
import { linesAt } from "../io/files.ts";
import type { Commit } from "./object_format.ts";
import type { Objects } from "./objects.ts";

const FROM_ONE = 1;
const FROM_OTHERS = 2;
const COMMON = FROM_ONE | FROM_OTHERS;
/** An ancestor of a common commit, and so no best one itself. */
const STALE = 4;
const ANCHOR_DEPTH = 50;

/** The graph of commits, cut where a shallow clone ends. */
export class History {
  readonly #shallow: Set<string>;
  readonly #commits = new Map<string, Commit>();

  constructor(private readonly objects: Objects, commonDir: string) {
    this.#shallow = new Set(linesAt(join(commonDir, "shallow")));
  }

  get isShallow(): boolean {
    return this.#shallow.size > 0;
  }

  /** Whether the commit has parents that the clone left out. */
  isCutAt(id: string): boolean {
    return this.#shallow.has(id) && this.#commit(id).parents.length > 0;
  }

  parentsOf(id: string): string[] {
    return this.#shallow.has(id) ? [] : this.#commit(id).parents;
  }

  /** One commit in 32 is chosen by its id, so that nearby ones share it. It lies far enough back to outlast a rebase. */
  anchorOf(start: string): string {
    for (let commit = start, depth = 0;; depth++) {
      const [parent] = this.parentsOf(commit);
      if (!parent || (depth >= ANCHOR_DEPTH && commit < "08")) return commit;
      commit = parent;
    }
  }

  /**
   * A common ancestor that is no ancestor of another; of several, the newest, as git chooses. Several `others` stand
   * for the commit that would merge them.
   */
  async mergeBase(one: string, others: string[], work?: Work): Promise<string | undefined> {
    const pause = pacer(work);
    const { common } = await this.#paint(one, others, pause);
    // A wrong clock can let a commit be found before its own descendant.
    for (const candidate of common) {
      const rivals = common.filter((id) => id !== candidate);
      if (rivals.length === 0) return candidate;
      const { marks } = await this.#paint(candidate, rivals, pause);
      if (!(marks.get(candidate)! & FROM_OTHERS)) return candidate;
    }
    return undefined;
  }

  /** The commits that `head` has and `base` lacks, oldest first. */
  async since(base: string, head: string, work?: Work): Promise<string[]> {
    const { marks } = await this.#paint(head, [base], pacer(work));
    const own = [...marks].filter(([, mark]) => mark === FROM_ONE).map(([id]) => id);
    return own.reverse().sort((a, b) => this.#timeOf(a) - this.#timeOf(b));
  }

  /** Marks ancestors, newest first, until only stale ones are left. Dates order the walk but never end it. */
  async #paint(
    one: string,
    others: string[],
    pause: () => Promise<void>,
  ): Promise<{ marks: Map<string, number>; common: string[] }> {
    const marks = new Map<string, number>();
    const queue: string[] = [];
    const found = new Set<string>();
    const mark = (id: string, added: number) => {
      const before = marks.get(id) ?? 0;
      if ((before | added) === before) return;
      marks.set(id, before | added);
      queue.splice(queue.findLastIndex((queued) => this.#timeOf(queued) < this.#timeOf(id)) + 1, 0, id);
    };
    const isLive = (id: string) => !(marks.get(id)! & STALE);

    mark(one, FROM_ONE);
    for (const id of others) mark(id, FROM_OTHERS);
    while (queue.findLast(isLive)) {
      await pause();
      const id = queue.pop()!;
      const own = marks.get(id)!;
      if (own === COMMON) found.add(id);
      for (const parent of this.parentsOf(id)) mark(parent, own === COMMON ? own | STALE : own);
    }
    return { marks, common: [...found].filter(isLive).sort((a, b) => this.#timeOf(b) - this.#timeOf(a)) };
  }

  #timeOf(id: string): number {
    return this.#commit(id).time;
  }

  #commit(id: string): Commit {
    return remember(this.#commits, id, () => this.objects.commit(id));
  }
}
