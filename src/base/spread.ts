export interface Affected {
  path: string;
  depth: number;
  /** Where it uses the change, or imports the file through which the change reaches it. */
  line: number;
  /** One of the two files has no grammar, so only a word shows the use. */
  foundByName?: true;
}

/** The files that are one step further than some. */
export interface Dependents {
  importersOf(files: readonly Affected[]): Promise<Affected[]>;
  /** By name alone. */
  namersOf(files: readonly Affected[]): Promise<Affected[]>;
  /** Whether these files already answer the question, so that no more need be sought. */
  isEnough?(found: readonly Affected[]): boolean;
}

/**
 * How a change spreads from file to file. The graph's page runs the source text of this class, so that it shows what
 * `impact` finds. It must therefore use nothing from outside itself.
 */
export class Spread {
  /** The changed files come first, at depth 0. */
  readonly reached = new Map<string, Affected>();

  constructor(changed: readonly string[], private readonly dependents: Dependents) {
    for (const path of changed) this.reach({ path, depth: 0, line: 1 });
  }

  /** Returns whether the file is new. */
  reach(file: Affected): boolean {
    if (this.reached.has(file.path)) return false;
    this.reached.set(file.path, file);
    return true;
  }

  /** For a change to the whole of each changed file. */
  async fromChanged(): Promise<void> {
    const changed = [...this.reached.values()];
    await this.from([...await this.dependents.importersOf(changed), ...await this.dependents.namersOf(changed)]);
  }

  /** Breadth first over importers, from files that may lie at different depths. */
  async from(starts: readonly Affected[]): Promise<void> {
    let waiting = starts;
    for (let depth = 1; waiting.length > 0; depth++) {
      const ring: Affected[] = [];
      for (const file of waiting) {
        if (file.depth === depth && this.reach(file)) ring.push(file);
      }
      waiting = waiting.filter((file) => file.depth > depth);
      if (!this.dependents.isEnough?.([...this.reached.values(), ...waiting])) {
        waiting = waiting.concat(await this.dependents.importersOf(ring));
      }
    }
  }

  /** All that depends on the change, nearest first. */
  async finish(): Promise<Affected[]> {
    // With more dependents the risk is not LOW, so their own dependents without a grammar are not sought.
    const few = 20;
    const linked = [...this.reached.values()].filter(({ depth, foundByName }) => depth > 0 && !foundByName);
    if (linked.length <= few && !this.dependents.isEnough?.(linked)) {
      for (const namer of await this.dependents.namersOf(linked)) this.reach(namer);
    }
    return [...this.reached.values()].filter(({ depth }) => depth > 0)
      .sort((a, b) => a.depth - b.depth || (a.path < b.path ? -1 : 1));
  }
}
