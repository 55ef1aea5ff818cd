// The one walk from a change to what it can break: the uses of a definition, those of its callers in the same file,
// and then every file that imports one of them.
import { isTestPath } from "../../base/file_kinds.ts";
import { type Affected, Spread } from "../../base/spread.ts";
import type { Room } from "../graph/linker.ts";
import { judgeRisk, type Risk } from "../graph/risk_level.ts";
import type { Declaration } from "../syntax/declaration.ts";
import { dependentsByName, possibleCallers } from "./by_name.ts";
import type { Codebase } from "./codebase.ts";
import { byPlace, findUses, type FoundUses, isRealUse, type Use } from "./uses.ts";

export interface Walk extends Risk {
  /** The uses of the definition itself, by path and line. A whole file has none. */
  direct: Use[];
  /** Those, and the uses of its callers in the same file. */
  uses: Use[];
  /** Nearest first. Tests are among them. */
  affected: Affected[];
  tests: string[];
  maxDepth: number;
  /** There was room for every file that may depend on it. */
  isWhole: boolean;
}

/** The declarations of one name in one file, which share their uses. */
export interface Overloads {
  path: string;
  overloads: readonly Declaration[];
}

/** With none, the walk goes on until it has every file. */
export interface WalkLimits {
  room?: Room;
  /** For whoever asks only whether any test reaches the change. */
  stopsAtTest?: boolean;
}

/** Rounds of "who calls that" inside the changed file. Past it, the whole file counts as changed. */
const MAX_CALL_CHAIN = 8;

/** What a change to these files can break. */
export function walkFromFiles(code: Codebase, paths: readonly string[], limits: WalkLimits): Promise<Walk> {
  return new Walker(code, paths, limits).fromFiles();
}

/** What a change to each of these can break. Their uses are sought together, so that a file is parsed once. */
export async function walkFromDefinitions(
  code: Codebase,
  definitions: readonly Overloads[],
  limits: WalkLimits,
): Promise<Walk[]> {
  const subjects = definitions.flatMap(({ path, overloads }) =>
    overloads.map((declaration) => ({ path, declaration, room: limits.room }))
  );
  const found = await findUses(code, subjects);
  const walks: Walk[] = [];
  for (const { path, overloads } of definitions) {
    const own = found.splice(0, overloads.length);
    walks.push(await new Walker(code, [path], limits).fromDefinition(overloads, own));
  }
  return walks;
}

class Walker {
  readonly #spread: Spread;
  /** Files that may use the change, and that there was no room to parse. */
  readonly #unsearched = new Set<string>();
  /** The tests inside a changed file reach the change. */
  #testsItself = false;

  constructor(
    private readonly code: Codebase,
    private readonly changed: readonly string[],
    private readonly limits: WalkLimits,
  ) {
    this.#spread = new Spread(changed, {
      importersOf: (files) => this.#importersOf(files),
      namersOf: (files) => this.#namers(files),
      isEnough: limits.stopsAtTest
        ? (found) => this.#testsItself || found.some((file) => this.#isTest(file))
        : undefined,
    });
  }

  async fromFiles(): Promise<Walk> {
    await this.#spreadFromChanged();
    return await this.#summary([], []);
  }

  async fromDefinition(overloads: readonly Declaration[], found: readonly FoundUses[]): Promise<Walk> {
    const [home] = this.changed;
    const direct = this.#usesAmong(found);
    const { uses, isWholeFile } = await this.#withUsesOfCallers(overloads, direct);
    this.#testsItself = uses.some(({ path, isInTest }) => path === home && isInTest);
    if (isWholeFile) await this.#spreadFromChanged();
    else {
      const outside = uses.filter(({ path }) => path !== home);
      await this.#spread.from(outside.filter(isRealUse).map(affectedBy));
      // A barrel is affected, but its importers only if they use the name, and those are among the users already.
      for (const use of outside) this.#spread.reach(affectedBy(use));
    }
    const doubtful = possibleCallers(this.code, home, overloads[0].name);
    return await this.#summary(direct.filter(isRealUse), uses.filter(isRealUse), doubtful);
  }

  #usesAmong(found: readonly FoundUses[]): Use[] {
    for (const path of found.flatMap(({ unsearched }) => unsearched)) this.#unsearched.add(path);
    return byPlace(found.flatMap(({ uses }) => uses).filter(({ role }) => role !== "declaration"));
  }

  async #withUsesOfCallers(
    changed: readonly Declaration[],
    direct: readonly Use[],
  ): Promise<{ uses: Use[]; isWholeFile: boolean }> {
    const traced = new Set(changed);
    const uses = [...direct];
    let latest = direct;
    for (let round = 0; round < MAX_CALL_CHAIN; round++) {
      const callers: Declaration[] = [];
      for (const { path, within, isInTest } of latest) {
        if (path !== this.changed[0] || (isInTest && !isTestPath(path))) continue;
        // Code outside any definition runs when the file is loaded, and may hand the name to anyone.
        if (!within) return { uses, isWholeFile: true };
        if (!traced.has(within)) callers.push(within);
        traced.add(within);
      }
      const isDone = this.limits.stopsAtTest && uses.some((use) => use.isInTest && isRealUse(use));
      if (callers.length === 0 || isDone) return { uses, isWholeFile: false };
      const subjects = callers.map((declaration) => ({ path: this.changed[0], declaration, room: this.limits.room }));
      latest = this.#usesAmong(await findUses(this.code, subjects));
      for (const use of latest) uses.push(use);
    }
    return { uses, isWholeFile: true };
  }

  async #spreadFromChanged(): Promise<void> {
    this.#testsItself = this.changed.some(this.code.holdsTests);
    await this.#spread.fromChanged();
  }

  #isTest({ path, depth }: Affected): boolean {
    return depth > 0
      ? this.code.holdsTests(path)
      : isTestPath(path) || (this.#testsItself && this.code.holdsTests(path));
  }

  async #importersOf(files: readonly Affected[]): Promise<Affected[]> {
    const { linker, work } = this.code;
    const { incoming, unsearched } = await linker.linksTo(files.map(({ path }) => path), work, this.limits.room);
    for (const path of unsearched) this.#unsearched.add(path);
    return files.flatMap(({ path, depth }) =>
      incoming.get(path)!.map(({ importer, line }) => ({ path: importer, depth: depth + 1, line }))
    );
  }

  async #namers(files: readonly Affected[]): Promise<Affected[]> {
    const namers: Affected[] = [];
    for (const { path: home, depth } of files) {
      for (const [path, line] of await dependentsByName(this.code, home)) {
        namers.push({ path, line, depth: depth + 1, foundByName: true });
      }
    }
    return namers;
  }

  /** `doubtful` files are named in the caveat, and not counted. */
  async #summary(direct: Use[], uses: Use[], doubtful: readonly string[] = []): Promise<Walk> {
    const affected = await this.#spread.finish();
    const { reached } = this.#spread;
    const tests = [...this.changed.map((path) => reached.get(path)!), ...affected]
      .filter((file) => this.#isTest(file)).map(({ path }) => path);
    const others = affected.filter(({ path }) => !isTestPath(path));
    const maxDepth = affected.at(-1)?.depth ?? 0;
    const byName = affected.filter(({ foundByName }) => foundByName).map(({ path }) => path);
    const unsearched = [...this.#unsearched].filter((path) => !reached.has(path)).length;
    const risk = judgeRisk({
      total: others.length,
      direct: others.filter(({ depth }) => depth === 1).length,
      maxDepth,
      tests: tests.length,
      unsearched,
      unanalysed: [...this.code.linker.analyser.failures.keys()].sort(),
      foreign: this.changed.filter((path) => !this.code.languageOf(path)),
      foundByName: [...new Set([...byName, ...doubtful])],
    });
    return { direct, uses, affected, tests, maxDepth, isWhole: unsearched === 0, ...risk };
  }
}

function affectedBy(use: Use): Affected {
  return { path: use.path, depth: use.depth, line: use.line, ...labelOf(use) };
}

export function labelOf({ certainty }: Use): { foundByName?: true } {
  return certainty === "by-name" ? { foundByName: true } : {};
}
