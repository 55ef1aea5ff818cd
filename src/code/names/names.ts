import { formatOf } from "../../base/file_kinds.ts";
import type { Untested } from "../../base/outline.ts";
import { holdsLine, type LineRange } from "../../base/range.ts";
import { pacer } from "../../base/work.ts";
import type { PlainKind } from "../../languages/plain/kinds.ts";
import { EVERY, type Link, type Mention, type Role } from "../../languages/shared/language.ts";
import type { Room } from "../graph/linker.ts";
import type { Declaration } from "../syntax/declaration.ts";
import { lineSpans } from "../syntax/edits.ts";
import { plainMentionsOn } from "../syntax/plain_reading.ts";
import type { Codebase, Declared } from "./codebase.ts";
import { declarationsNamed, declarationsRenamed, definitionOf, partsOfName } from "./definitions.ts";
import { Origins } from "./origins.ts";
import { untestedAmong } from "./untested.ts";
import type { Subject } from "./use_search.ts";
import { byPlace, findUses, type FoundUses, isRealUse } from "./uses.ts";
import { type Walk, walkFromDefinitions, walkFromFiles, type WalkLimits } from "./walk.ts";
import { isDistinctive } from "./words.ts";
import { dependentsByName, looksLikeCode } from "./by_name.ts";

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

  isInTest(path: string, line: number): Promise<boolean> {
    return this.#code.isInTest(path, line);
  }

  hasGrammar(path: string): boolean {
    return this.#code.languageOf(path) !== undefined;
  }

  /** Whether other files reach this one by the names that it declares, and not by its path. */
  isLinkedByName(path: string): boolean {
    return this.#code.languageOf(path)?.linksByName === true;
  }

  /** From 1, for a name that one file holds, down towards 0. It reads no file. */
  rarityOf(name: string): number {
    return this.#code.rarityOf(name);
  }

  isRare(name: string): boolean {
    return this.#code.isRare(name);
  }

  /** The calls on some lines of a file, by line. */
  async callsOn(path: string, ranges: readonly LineRange[]): Promise<Mention[]> {
    const text = this.#code.textOf(path);
    const spanOf = lineSpans(text);
    const written = ranges.flatMap((range) => plainMentionsOn(text, range, MAX_NAMES_READ, spanOf));
    const called = new Set(written.filter(({ role }) => role === "call").map(({ name }) => name));
    if (called.size === 0) return [];
    // Only the tree tells what each receiver is.
    const mentions = await this.#code.linker.analyser.mentions(new Map([[path, called]]), this.#code.work);
    const isWanted = ({ role, line }: Mention) => role === "call" && ranges.some((range) => holdsLine(range, line));
    const calls = [...called].flatMap((name) => mentions.get(path)?.get(name)?.filter(isWanted) ?? []);
    return calls.sort((a, b) => a.line - b.line);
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

  /** What a change to a definition can break, or with none, a change to its whole file. */
  async walkFrom(path: string, declaration: Declaration | undefined, limits: WalkLimits): Promise<Walk> {
    if (!declaration) return await walkFromFiles(this.#code, [path], limits);
    const overloads = await this.overloadsOf({ path, declaration });
    return (await walkFromDefinitions(this.#code, [{ path, overloads }], limits))[0];
  }

  /** What a file now declares under the name and the owner of this. */
  async overloadsOf({ path, declaration }: Declared): Promise<Declaration[]> {
    const declarations = await this.declarationsOf(path);
    return declarations.filter(({ name, owner }) => name === declaration.name && owner === declaration.owner);
  }

  /** Those of the functions on these lines that no test reaches. */
  untestedAmong(changed: ReadonlyMap<string, readonly LineRange[]>): Promise<Untested> {
    return untestedAmong(this.#code, changed);
  }

  /** For each of these files, the first line of every file that is still there and links to it. */
  async importersOf(paths: readonly string[], room?: Room): Promise<Map<string, { path: string; line: number }[]>> {
    const { incoming } = await this.#code.linker.linksTo(paths, this.#code.work, room);
    const importers = new Map<string, { path: string; line: number }[]>();
    for (const [target, links] of incoming) {
      const firsts = links.filter(({ importer }, index) => importer !== links[index - 1]?.importer);
      const present = firsts.filter(({ importer }) => !this.#deleted.has(importer));
      importers.set(target, present.map(({ importer, line }) => ({ path: importer, line })));
    }
    return importers;
  }

  /** The lines of a file's imports that should lead into the project, and do not. */
  async unresolvedIn(path: string): Promise<number[]> {
    const links = (await this.#code.linker.linksFrom([path], this.#code.work)).get(path) ?? [];
    return links.filter((link) => "unresolved" in link).map(({ line }) => line);
  }

  /** The files that use this one where no link shows it, each with its first such line. */
  usersByName(path: string): Promise<Map<string, number>> {
    return dependentsByName(this.#code, path);
  }

  /** Every declaration of `name` or `Class.name`. With none, those that a file passes on under that name. */
  async definitionsNamed(name: string, inScope: (path: string) => boolean = () => true): Promise<Declared[]> {
    const declared = await declarationsNamed(this.#code, name, inScope);
    return declared.length > 0 ? declared : await declarationsRenamed(this.#code, this.#origins, name, inScope);
  }

  /**
   * The lines of code that use a name, whoever declares it and under whatever name, by path and line. For `Class.name`,
   * those that use that member. A file without a grammar is searched as text, so the caller must check its lines against what is masked.
   */
  async usesNamed(
    name: string,
    inScope: (path: string) => boolean = () => true,
  ): Promise<{ path: string; line: number }[]> {
    const { word, qualifier } = partsOfName(name);
    const mentions = () => this.#mentionsAnywhere(word, inScope);
    let found: { path: string; line: number; role: Role }[] = qualifier ? [] : await mentions();
    const declared = await this.definitionsNamed(name);
    if (qualifier && declared.length === 0) {
      // A member of a dependency or of a value, such as `JSON.parse`.
      found = (await mentions()).filter(({ owner }) => owner === qualifier);
    } else if (qualifier || this.isRare(word)) {
      const traced = declared.filter(({ path }) => qualifier || this.hasGrammar(path));
      found = found.concat((await this.usesOf(traced)).flatMap(({ uses }) => uses));
    }
    return byPlace(
      found.filter((use) => inScope(use.path) && isRealUse(use)).map(({ path, line }) => ({ path, line })),
    );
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
    return this.kindOf(path) !== "config" && (!formatOf(path) || looksLikeCode(this.#code, path, mention));
  }
}
