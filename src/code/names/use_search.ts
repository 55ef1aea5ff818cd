// The search for the uses of one declaration: which files to look in, under which names, and what each mention means.
import { remember } from "../../base/collections.ts";
import { contains } from "../../base/range.ts";
import { startsAsComment } from "../../base/text.ts";
import { EVERY, type Language, type Mention, WHOLE } from "../../languages/shared/language.ts";
import { folderOf, nameOf } from "../../base/relative_paths.ts";
import { familyOf, LANGUAGES } from "../../languages/table.ts";
import type { Room } from "../graph/linker.ts";
import { offsetsOf } from "../syntax/access.ts";
import { isConstructor, isPrototype, isValue, type Symbols } from "../syntax/declaration.ts";
import { comparable } from "../syntax/mentions.ts";
import { looksLikeCode, mayUseByName } from "./by_name.ts";
import { type Codebase, type Declared, stemOf } from "./codebase.ts";
import { leadsToConstructor } from "./constructions.ts";
import { DEFAULT_EXPORT, type Origin, type Origins } from "./origins.ts";
import { type Certainty, ReceiverJudge } from "./receivers.ts";
import { isDistinctive } from "./words.ts";
import { FileChoice } from "./file_choice.ts";

/** A declaration whose uses are sought. */
export interface Subject extends Declared {
  /** Its file does not declare it any more, or is itself gone. */
  isGone?: boolean;
  /** Without it, every file that holds the name is parsed. */
  room?: Room;
  /** For whoever wants only the closest callers: not those that go through an heir or an object's property. */
  skipsIndirect?: boolean;
}

export interface Match {
  certainty: Certainty;
  /** How many links lie between the two files. */
  depth: number;
}

export class UseSearch {
  /** The names to look for in each file that was chosen. */
  readonly wanted = new Map<string, Set<string>>();
  readonly choice: FileChoice;
  readonly #code: Codebase;
  readonly #origins: Origins;
  readonly #subject: Subject;
  readonly #home: Symbols;
  readonly #judge?: ReceiverJudge;
  /** The name that uses spell, which for a constructor is that of its class. */
  readonly #name: string;
  readonly #aliases = new Set<string>();
  /** Files whose default export it is. */
  readonly #defaultOf = new Set<string>();

  constructor(code: Codebase, origins: Origins, subject: Subject, home: Symbols, parsed: Set<string>) {
    const { declaration } = subject;
    this.#code = code;
    this.#origins = origins;
    this.#subject = subject;
    this.#home = home;
    this.#name = isConstructor(declaration) ? declaration.owner! : declaration.name;
    const isMember = declaration.owner !== undefined || declaration.kind === "method";
    if (isMember && !isConstructor(declaration)) {
      this.#judge = new ReceiverJudge(code, origins, subject, home.declarations);
    }
    this.choice = new FileChoice(code, { name: this.#name, type: this.#judge?.typeName, room: subject.room }, parsed);
    this.#want(subject.path, this.#name);
    if (!this.#isOnlyDefault()) this.#seek(this.#name, subject.path);
  }

  /** Hundreds of files export a `handler` by default, and only its importers can mean this one. */
  #isOnlyDefault(): boolean {
    const names = this.#home.exports?.filter(([, local]) => local === this.#name) ?? [];
    return !this.#judge && !isDistinctive(this.#name) && names.length === 1 && names[0][0] === DEFAULT_EXPORT &&
      this.#name !== DEFAULT_EXPORT;
  }

  /** Learns the other names that this file gives the subject. */
  async followAliases(path: string): Promise<void> {
    if (this.#judge || !this.#code.languageOf(path)) return;
    if (path === this.#subject.path) await this.#seekImplicitImporters();
    const isLinkedByName = this.#code.languageOf(path)!.linksByName;
    for (const { target, bindings = [] } of await this.#code.linksOf(path)) {
      for (const { name, local, exported } of bindings) {
        const isDefault = this.#defaultOf.has(target) && (name === DEFAULT_EXPORT || name === WHOLE);
        if (!isDefault && !this.#aliases.has(name)) continue;
        const lastWord = local?.split(/\.|::|\\/).at(-1);
        if (lastWord) this.#want(path, lastWord);
        const passedOn = exported ?? (isLinkedByName ? lastWord : undefined);
        if (passedOn) this.#seek(passedOn, path);
      }
    }
    const names = this.wanted.get(path)!;
    if (names.size === 0) return;
    for (const [exported, local] of (await this.#code.symbolsOf(path)).exports ?? []) {
      if (!names.has(local) || (exported === local && this.#aliases.has(local))) continue;
      const isSubject = path === this.#subject.path ||
        (await this.#origins.of(path, { name: local, role: "import" })).some((origin) => this.#isSubject(origin));
      if (isSubject) this.#seek(exported, path);
    }
  }

  /** Chooses the files to search for a name that `exporter` offers. */
  #seek(name: string, exporter: string): void {
    if (name === DEFAULT_EXPORT) return this.#seekImporters(exporter);
    if (name === EVERY || this.#aliases.has(name)) return;
    this.#aliases.add(name);
    const home = this.#code.languageOf(this.#subject.path)?.id ?? "";
    const spellingsIn = (language?: Language) =>
      language?.spellingsOf?.({ ...this.#subject.declaration, name }, home) ?? [];
    for (const spelling of new Set([name, ...LANGUAGES.flatMap(spellingsIn)])) {
      const isSpelledThere = (path: string) =>
        spelling === name || spellingsIn(this.#code.languageOf(path)).includes(spelling);
      const holders = this.#code.holders(spelling).filter((path) => this.#canReach(path) && isSpelledThere(path))
        .filter((path) => this.#mayUse(path, spelling));
      for (const path of this.choice.among(holders, exporter)) this.#want(path, spelling);
    }
  }

  /** Whoever imports a default export names it as they like, but must name its file. */
  #seekImporters(exporter: string): void {
    if (this.#defaultOf.has(exporter)) return;
    this.#defaultOf.add(exporter);
    const stem = stemOf(exporter);
    const named = this.#code.holders(stem).filter((path) => namesModule(this.#code.textOf(path), stem));
    const beside = stem === nameOf(folderOf(exporter)) ? this.#code.linker.tree.filesIn(folderOf(exporter)) : [];
    const importers = [...named, ...beside].filter((path) => this.#code.languageOf(path) && this.#canReach(path));
    for (const path of this.choice.among(importers, exporter)) remember(this.wanted, path, () => new Set());
  }

  /** A framework may let files use a component that they neither import nor name as its file is named. */
  async #seekImplicitImporters(): Promise<void> {
    const { path } = this.#subject;
    if (this.#name !== DEFAULT_EXPORT || !this.#code.languageOf(path)?.props) return;
    const { incoming } = await this.#code.linker.linksTo([path], this.#code.work);
    const importers = incoming.get(path)!.map(({ importer }) => importer).filter((importer) =>
      !this.wanted.has(importer)
    );
    for (const importer of this.choice.among([...new Set(importers)], path)) this.wanted.set(importer, new Set());
  }

  #want(path: string, name: string): void {
    remember(this.wanted, path, () => new Set()).add(name);
    this.choice.unsearched.delete(path);
  }

  /** Tells from the text, to spare a parse, whether a file has the word outside its comments. */
  #mayUse(path: string, word: string): boolean {
    const language = this.#code.languageOf(path);
    if (!language) return true;
    const text = comparable(language, this.#code.textOf(path));
    return offsetsOf(text, comparable(language, word)).some((start) =>
      !startsAsComment(text.slice(text.lastIndexOf("\n", start) + 1, start))
    );
  }

  #canReach(path: string): boolean {
    const { path: home, declaration } = this.#subject;
    if (path === home) return true;
    if (declaration.reach === "file" || this.#isUnexported()) return false;
    if (declaration.reach === "folder") return folderOf(path) === folderOf(home);
    const [here, there] = [path, home].map((file) => this.#code.languageOf(file));
    if (here && there && !there.usesByName) return familyOf(here) === familyOf(there);
    return mayUseByName(this.#code, path, this.#subject, this.#name);
  }

  #isUnexported(): boolean {
    const { declaration, isGone } = this.#subject;
    const { exports, declarations } = this.#home;
    if (this.#judge || isGone || !exports?.length) return false;
    const outermost = declarations.find((other) => contains(other, declaration)) ?? declaration;
    return outermost.kind !== "namespace" &&
      !exports.some(([, local]) => local === this.#name || local === outermost.name);
  }

  /** `isOnlyOne` says that no other declaration of the name was seen. */
  async match(path: string, mention: Mention, isOnlyOne: boolean): Promise<Match | undefined> {
    const { path: home, declaration } = this.#subject;
    const isHome = path === home;
    const depth = isHome ? 0 : 1;
    if (
      isHome && (mention.role === "import" || mention.line === declaration.nameLine && mention.role === "declaration")
    ) {
      return undefined;
    }
    const [here, there] = [path, home].map((file) => this.#code.languageOf(file));
    if (!here || !there || there.usesByName) {
      const isProse = there && !there.usesByName && !looksLikeCode(this.#code, path, mention);
      return mention.role === "declaration" || isProse ? undefined : { certainty: "by-name", depth };
    }
    // `limit()` is found for `LIMIT` too.
    if (here.ignoresCase === "in calls" && mention.role === "call" && isValue(declaration)) return undefined;
    if (mention.role === "declaration" && await this.#isPlatformVariant(path, mention)) {
      return { certainty: "sure", depth };
    }
    if (isConstructor(declaration) && mention.role !== "call") {
      if (this.#subject.skipsIndirect || !await leadsToConstructor(this.#code, path, mention)) return undefined;
    }
    const isNamedKey = mention.role === "key" && !here.linksByName;
    const origins = isNamedKey || mention.role === "declaration" && !here.declaresInHeaders
      ? []
      : await this.#origins.of(path, mention);
    const found = await this.#matchAmong(origins, path);
    if (found && !(isHome && mention.role === "declaration")) return { certainty: "sure", depth: found.depth };
    const isDeclaredElsewhere = origins.some(({ declaration }) => declaration);
    if (this.#judge) {
      // `Other.name` and a free function are known to be something else. Behind a header, every name is in reach.
      if (isDeclaredElsewhere && !here.declaresInHeaders && !origins.some(({ declaration }) => declaration?.owner)) {
        if (mention.owner === undefined || !mention.ownerTypes) return undefined;
      }
      const certainty = await this.#judge.certaintyOf(path, mention, isOnlyOne);
      return certainty && { certainty, depth };
    }
    return !isDeclaredElsewhere && this.#isOrphan(path, mention) ? { certainty: "sure", depth } : undefined;
  }

  /** Whether it is the subject's `expect`, or one of its `actual`s. */
  async #isPlatformVariant(path: string, { name, line }: Mention): Promise<boolean> {
    const { path: home, declaration } = this.#subject;
    if (path === home || !this.#code.languageOf(path)?.nodes.traitsOf) return false;
    const { declarations } = await this.#code.symbolsOf(path);
    const other = declarations.find((each) => each.name === name && each.nameLine === line);
    if (!other || !(other.isPlatformVariant || declaration.isPlatformVariant)) return false;
    return isConstructor(declaration) ? other.name === declaration.owner : other.owner === declaration.owner;
  }

  async #matchAmong(origins: readonly Origin[], path: string): Promise<Origin | undefined> {
    const own = origins.find((origin) => this.#isSubject(origin));
    const others = origins.filter((origin) => origin.declaration && !this.#isSubject(origin));
    // What was moved is found in its new place.
    if (own) return this.#subject.isGone && others.length > 0 ? undefined : own;
    if (!this.#code.languageOf(path)?.declaresInHeaders || others.length === 0) return undefined;
    // A function and its prototypes are one.
    const seen = await this.#origins.prototypesSeenFrom(this.#subject.path, this.#name);
    for (const other of others) {
      const isCounterpart = isPrototype(other.declaration!) !== isPrototype(this.#subject.declaration);
      if (!isCounterpart || other.declaration!.owner !== this.#subject.declaration.owner) continue;
      // A source file may declare for itself what no header does.
      if (other.depth === 0 && isPrototype(other.declaration!) && !this.#definesItsOwn(others)) return other;
      const theirs = await this.#origins.prototypesSeenFrom(other.path, this.#name);
      if (theirs.some((header) => seen.includes(header))) return other;
    }
  }

  #definesItsOwn(origins: readonly Origin[]): boolean {
    return origins.some(({ declaration }) => !isPrototype(declaration!));
  }

  #isSubject({ path, name, declaration }: Origin): boolean {
    const subject = this.#subject;
    if (path !== subject.path) return false;
    if (!declaration) return subject.isGone === true && !subject.declaration.owner && this.#aliases.has(name);
    return name === this.#name &&
      (isConstructor(subject.declaration) || declaration.owner === subject.declaration.owner);
  }

  /** Where links come from names, the users of a removed name have lost their link. Its package still shows. */
  #isOrphan(path: string, { owner, role }: Mention): boolean {
    const { path: home, isGone } = this.#subject;
    if (!isGone || role === "declaration" || role === "key") return false;
    const isFree = owner === undefined || this.#subject.declaration.isExtension === true;
    if (path === home) return isFree;
    if (!this.#code.languageOf(home)?.linksByName) return false;
    const packages = [nameOf(folderOf(home)), nameOf(home).split(".")[0]];
    if (!isFree) return packages.includes(owner!);
    return folderOf(path) === folderOf(home) || packages.some((word) => this.#code.holds(path, word));
  }
}

/** Whether the word ends a path, with or without an extension. */
function namesModule(text: string, stem: string): boolean {
  for (let at = text.indexOf(stem); at >= 0; at = text.indexOf(stem, at + 1)) {
    const after = text.slice(at + stem.length, at + stem.length + 24);
    if (/^(?:(?:\/index)?(?:\.\w+){0,2}\/?["'`>?]|\.(?:sh|bash|psm?1)\b)/.test(after)) return true;
  }
  return false;
}
