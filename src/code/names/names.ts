import type { LineRange } from "../../base/range.ts";
import { pacer } from "../../base/work.ts";
import type { PlainKind } from "../../languages/plain/kinds.ts";
import { EVERY, type Link, type Mention } from "../../languages/shared/language.ts";
import type { Declaration } from "../syntax/declaration.ts";
import { plainMentions, plainMentionsOn } from "../syntax/plain_reading.ts";
import { type Callers, findCallers } from "./callers.ts";
import type { Codebase, Declared } from "./codebase.ts";
import { declarationsNamed, declarationsRenamed, definitionOf, partsOfName } from "./definitions.ts";
import { findImporters, type Importers } from "./importers.ts";
import { Origins } from "./origins.ts";
import type { Subject } from "./use_search.ts";
import { findUses, type FoundUses, withoutGuesses } from "./uses.ts";
import { isDistinctive } from "./words.ts";
import { looksLikeCode } from "./by_name.ts";

const MAX_NAMES_READ = 5_000;

/** What the application asks about names, during one call. */
export class Names {
  readonly #code: Codebase;
  readonly #origins: Origins;
  readonly #deleted: ReadonlyMap<string, string>;

  /** `deleted` files still resolve imports, but use nothing and define nothing. */
  constructor(code: Codebase, deleted: ReadonlyMap<string, string> = new Map()) {
    this.#code = code;
    this.#origins = new Origins(code);
    this.#deleted = deleted;
  }

  kindOf(path: string): PlainKind | undefined {
    return this.#code.kindOf(path);
  }

  hasGrammar(path: string): boolean {
    return this.#code.languageOf(path) !== undefined;
  }

  /** Whether other files reach this one by the names that it declares, and not by its path. */
  isLinkedByName(path: string): boolean {
    return this.#code.languageOf(path)?.linksByName === true;
  }

  /** How many files hold a name, in any case. It reads none of them. */
  countHolders(name: string): number {
    return this.#code.looseHolders(name).size;
  }

  /** The files that hold a name and pass the test, sorted. Undefined, and quickly, if there are more than `most`. */
  fewHolders(name: string, most: number, isWanted: (path: string) => boolean): string[] | undefined {
    const holders: string[] = [];
    for (const path of this.#code.looseHolders(name)) {
      if (isWanted(path) && this.#code.holds(path, name) && holders.push(path) > most) return undefined;
    }
    return holders;
  }

  holds(path: string, word: string): boolean {
    return this.#code.holds(path, word);
  }

  /** The files that a name in this one may come from, told without parsing them. */
  async likelyHomesOf(path: string, name: string): Promise<string[]> {
    const isOwn = (await this.declarationsOf(path)).some((declaration) => declaration.name === name);
    if (isOwn) return [path];
    const targets = new Set((await this.#code.linksOf(path)).map(({ target }) => target));
    return [...targets].filter((target) => this.#code.holds(target, name));
  }

  /** Where a file holds a name outside comments, told from its text alone. */
  wordsIn(path: string, name: string): Mention[] {
    return plainMentions(this.#code.textOf(path), name);
  }

  /** The calls on some lines, told from their text alone. */
  callsOn(path: string, range: LineRange): Mention[] {
    return plainMentionsOn(this.#code.textOf(path), range, MAX_NAMES_READ).filter(({ role }) => role === "call");
  }

  async declarationsOf(path: string): Promise<Declaration[]> {
    return (await this.#code.symbolsOf(path)).declarations;
  }

  /** The names that an earlier text of a file passed on from others, and that the file passes on no more. */
  async noLongerPassedOn(path: string, earlier: string): Promise<string[]> {
    const { linker, work } = this.#code;
    if (this.isLinkedByName(path)) return [];
    const before = this.#passedOn(await linker.linksOfText(path, earlier, work));
    const after = this.#passedOn(await this.#code.linksOf(path));
    const dropped: string[] = [];
    for (const [key, namesOf] of before) if (!after.has(key)) dropped.push(...await namesOf());
    return dropped;
  }

  #passedOn(links: readonly Link[]): Map<string, () => string[] | Promise<string[]>> {
    const passedOn = new Map<string, () => string[] | Promise<string[]>>();
    for (const link of links) {
      if (!("target" in link)) continue;
      for (const { local, exported } of link.bindings ?? []) {
        if (exported && exported !== EVERY) passedOn.set(exported, () => [exported]);
        // An include passes on everything too, but is written for the file's own use.
        else if (exported && !local) passedOn.set(link.target, () => this.#exportedBy(link.target));
      }
    }
    return passedOn;
  }

  async #exportedBy(path: string): Promise<string[]> {
    return (await this.#code.symbolsOf(path)).exports?.map(([exported]) => exported) ?? [];
  }

  /** In the order of the subjects. */
  async usesOf(subjects: readonly Subject[]): Promise<FoundUses[]> {
    const found = await findUses(this.#code, subjects);
    return found.map(({ uses, unsearched }) => ({
      uses: uses.filter(({ path }) => !this.#deleted.has(path)),
      unsearched,
    }));
  }

  /** What each mention stands for, where that is the project's own. */
  async definitionsOf(references: readonly { path: string; mention: Mention }[]): Promise<(Declared | undefined)[]> {
    const pace = pacer(this.#code.work);
    return await Promise.all(references.map(async (reference) => {
      await pace();
      const found = await definitionOf(this.#code, this.#origins, reference);
      return found && !this.#deleted.has(found.path) ? found : undefined;
    }));
  }

  /** Without a declaration, those of the whole file. */
  callersOf(path: string, declaration?: Declaration): Promise<Callers> {
    return findCallers(this.#code, path, declaration);
  }

  importersOf(path: string, room: { chars: number }): Promise<Importers> {
    return findImporters(this.#code, path, room);
  }

  /** Every declaration of `name` or `Class.name`. With none, those that a file passes on under that name. */
  async definitionsNamed(name: string, inScope: (path: string) => boolean = () => true): Promise<Declared[]> {
    const declared = await declarationsNamed(this.#code, name, inScope);
    return declared.length > 0 ? declared : await declarationsRenamed(this.#code, this.#origins, name, inScope);
  }

  /**
   * The lines of code that use a name, whoever declares it, by path and line. For `Class.name`, those that use that
   * member. A file without a grammar is searched as text, so the caller must check its lines against what is masked.
   */
  async usesNamed(
    name: string,
    inScope: (path: string) => boolean = () => true,
  ): Promise<{ path: string; line: number }[]> {
    const { word, qualifier } = partsOfName(name);
    const members = qualifier ? await this.definitionsNamed(name) : [];
    const owned = members.filter(({ declaration }) => declaration.owner === qualifier || declaration.name === name);
    const found = owned.length > 0
      ? (await this.usesOf(owned)).flatMap(({ uses }) => withoutGuesses(uses))
      : await this.#mentionsAnywhere(word, inScope);
    const real = found.filter(({ path, role }) => inScope(path) && role !== "import" && role !== "declaration");
    const byPlace = new Map(real.map(({ path, line }) => [`${path}\n${line}`, { path, line }]));
    return [...byPlace.values()].sort((a, b) => a.path === b.path ? a.line - b.line : a.path < b.path ? -1 : 1);
  }

  async #mentionsAnywhere(word: string, inScope: (path: string) => boolean): Promise<(Mention & { path: string })[]> {
    const { linker, work } = this.#code;
    const paths = this.#code.holders(word).filter(inScope);
    const mentions = await linker.analyser.mentions(new Map(paths.map((path) => [path, new Set([word])])), work);
    return paths.flatMap((path) => (mentions.get(path)?.get(word) ?? []).map((mention) => ({ path, ...mention })))
      .filter((mention) => this.#mayBeUse(mention));
  }

  /** In configuration and in the prose of a page, a plain word is far more often text than a name. */
  #mayBeUse(mention: Mention & { path: string }): boolean {
    const { path, name } = mention;
    if (this.hasGrammar(path) || isDistinctive(name)) return true;
    return this.kindOf(path) !== "config" && looksLikeCode(this.#code, path, mention);
  }
}
