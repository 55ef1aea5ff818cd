import { remember } from "../../base/collections.ts";
import type { Definition } from "../../base/outline.ts";
import { contains } from "../../base/range.ts";
import type { Work } from "../../base/work.ts";
import { EVERY, type Mention } from "../../languages/shared/language.ts";
import { folderOf, nameOf } from "../../languages/shared/paths.ts";
import { familyOf } from "../../languages/table.ts";
import { forEachFile } from "../parse/analyser.ts";
import { declaringHeaders } from "./headers.ts";
import type { Incoming, Linker } from "./linker.ts";
import { offersThrough, type Route, type Spelling, spellingsThrough, spells } from "./routes.ts";
import { type Subject, subjectsOf } from "./subjects.ts";

export interface Use {
  path: string;
  line: number;
  name: string;
}

export interface TracedUse extends Use {
  /** Links between the definition's file and this one. */
  depth: number;
  /** The file only imports the name or passes it on. */
  isPlumbing: boolean;
}

/** A file from which others can get the subject: by a route or, for a method, on any value. */
interface Offer {
  path: string;
  subject: Subject;
  route?: Route;
}

/** What to look for in one file. */
interface Search {
  path: string;
  subject: Subject;
  spellings: Spelling[];
  /** Only `something.word` counts. */
  needsOwner?: boolean;
  /** An import that names the subject outright. */
  importLine?: number;
}

/** Methods of the built-in types. Far from its class, a call of one says nothing about whose it is. */
const COMMON_METHOD =
  /^(?:get|set|has|add|delete|clear|push|pop|map|filter|find|keys|values|items|append|update|join|then|toString)$/;

/** Follows definitions outwards from their file, one ring of importers at a time. */
export class UseTracer {
  readonly #linker: Linker;
  readonly #work: Work;
  readonly #offered = new Set<string>();
  readonly #uses: TracedUse[] = [];

  constructor(linker: Linker, work: Work) {
    this.#linker = linker;
    this.#work = work;
  }

  /** Sorted by path and line. */
  async trace(path: string, names: readonly string[]): Promise<TracedUse[]> {
    const outline = (await this.#linker.analyser.get("outline", [path], this.#work)).get(path) ?? [];
    const subjects = names.flatMap((name) => subjectsOf(name, outline));
    let offers = await this.#searchHome(path, subjects, outline);
    const fromHeaders = await this.#offersOfHeaders(path, subjects);
    offers.push(...fromHeaders);
    await this.#search(await this.#searchesForRemoved(path, subjects), 1);
    for (let depth = 1; offers.length > 0; depth++) offers = await this.#searchImporters(offers, depth);
    // A file includes its own header, and so was searched a second time, definition and all.
    const isRepeat = (use: TracedUse) => fromHeaders.length > 0 && use.path === path && use.depth > 0;
    return withoutNeedlessPlumbing(this.#uses.filter((use) => !isRepeat(use)));
  }

  async #offersOfHeaders(path: string, subjects: Subject[]): Promise<Offer[]> {
    if (!this.#linker.analyser.languageOf(path)?.declaresInHeaders) return [];
    const headersOf = await declaringHeaders(this.#linker, path, this.#work);
    return subjects.flatMap((subject) =>
      headersOf(subject.word, subject.isDefined).map((header) => ({ path: header, subject, route: [subject.word] }))
    );
  }

  async #searchHome(path: string, subjects: Subject[], outline: Definition[]): Promise<Offer[]> {
    const words = [...new Set(subjects.map(({ word }) => word))];
    const found = (await this.#linker.analyser.mentions(new Map([[path, words]]), this.#work)).get(path) ?? [];
    const mentions = Map.groupBy(found, ({ name }) => name);
    return subjects.flatMap((subject) => {
      const own = mentions.get(subject.word) ?? [];
      for (const { line, owner, isPlumbing } of withoutDeclarations(own, outline)) {
        const isOthers = !subject.isMember && owner !== undefined && !/^(?:exports|this|self)$/.test(owner);
        if (!isPlumbing && !isOthers) this.#uses.push({ path, line, name: subject.name, depth: 0, isPlumbing: false });
      }
      const routes = [subject.word, ...own.flatMap(({ exportedAs }) => exportedAs ?? [])].map((word) => [word]);
      return [...routes.map((route) => ({ path, subject, route })), ...subject.isMember ? [{ path, subject }] : []];
    });
  }

  /** Where links come from names, the users of a removed name have lost their link. They are sought by its package. */
  async #searchesForRemoved(path: string, subjects: Subject[]): Promise<Search[]> {
    const { analyser, membersOf } = this.#linker;
    const language = analyser.languageOf(path);
    const removed = subjects.filter(({ isDefined }) => !isDefined);
    if (!language?.linksByName || removed.length === 0) return [];
    const homes = [nameOf(folderOf(path)), nameOf(path).split(".")[0]];
    const searches: Search[] = [];
    await forEachFile(
      membersOf(familyOf(language)).filter((other) => other !== path),
      this.#work,
      (other) => {
        const text = analyser.textOf(other) ?? "";
        if (folderOf(other) !== folderOf(path) && !homes.some((home) => text.includes(home))) return;
        for (const subject of removed.filter(({ word }) => text.includes(word))) {
          searches.push({ path: other, subject, spellings: [{ word: subject.word, owner: EVERY }] });
        }
      },
    );
    return searches;
  }

  /** Returns the offers of the next ring. */
  async #searchImporters(candidates: Offer[], depth: number): Promise<Offer[]> {
    const offers = candidates.filter(({ path, subject, route }) => {
      const key = [path, subject.name, subject.word, route].join("\n");
      return !this.#offered.has(key) && this.#offered.add(key);
    });
    const incoming = await this.#linker.linksTo([...new Set(offers.map(({ path }) => path))], this.#work);
    const searches: Search[] = [];
    const next: Offer[] = [];
    for (const offer of offers) {
      for (const link of incoming.get(offer.path)!) {
        searches.push(searchThrough(link, offer));
        next.push(...offersOnward(link, offer, depth));
      }
    }
    return next.concat(await this.#search(searches, depth));
  }

  /** Records the uses, and returns what the files export under names of their own. */
  async #search(searches: Search[], depth: number): Promise<Offer[]> {
    const wanted = new Map<string, string[]>();
    for (const { path, spellings } of searches) {
      remember(wanted, path, () => []).push(...spellings.map(({ word }) => word));
    }
    const mentions = await this.#linker.analyser.mentions(wanted, this.#work);
    const offers: Offer[] = [];
    for (const { path, subject, spellings, needsOwner, importLine } of searches) {
      const { name } = subject;
      if (importLine !== undefined) this.#uses.push({ path, line: importLine, name, depth, isPlumbing: true });
      for (const mention of mentions.get(path) ?? []) {
        if (!spellings.some((spelling) => spells(mention, spelling)) || (needsOwner && mention.owner === undefined)) {
          continue;
        }
        this.#uses.push({ path, line: mention.line, name, depth, isPlumbing: mention.isPlumbing ?? false });
        if (mention.exportedAs) offers.push({ path, subject, route: [mention.exportedAs] });
      }
    }
    return offers;
  }
}

function searchThrough({ importer: path, bindings, line }: Incoming, { subject, route }: Offer): Search {
  if (!route || !bindings) {
    const word = route?.at(-1) ?? subject.word;
    const needsOwner = bindings !== undefined && !bindings.some(({ local }) => local === EVERY);
    return { path, subject, spellings: [{ word, owner: EVERY }], needsOwner };
  }
  const spellings = bindings.flatMap((binding) => spellingsThrough(binding, route));
  const isNamed = route.length === 1 && bindings.some(({ name }) => name === route[0]);
  return { path, subject, spellings, importLine: isNamed ? line : undefined };
}

function offersOnward({ importer: path, bindings = [] }: Incoming, { subject, route }: Offer, depth: number): Offer[] {
  if (route) {
    return bindings.flatMap((binding) => offersThrough(binding, route)).map((route) => ({ path, subject, route }));
  }
  // A file that imports a class may hand out instances of it, as a factory or a singleton does.
  const mayHandOut = depth === 1 && bindings.length > 0 && !COMMON_METHOD.test(subject.word);
  const passesOn = bindings.some(({ local, exported }) =>
    exported !== undefined && (local === undefined || local === EVERY)
  );
  return mayHandOut || passesOn ? [{ path, subject }] : [];
}

/** The first mention inside a definition of that name is the name being given. */
function withoutDeclarations(mentions: Mention[], outline: Definition[]): Mention[] {
  const declarations = new Set(
    outline.filter(({ name }) => name === mentions[0]?.name).map((definition) =>
      mentions.find(({ line }) => contains(definition, { startLine: line, endLine: line }))
    ),
  );
  return mentions.filter((mention) => !declarations.has(mention));
}

/** Keeps each line once, and an import only where it is all that a file has. */
function withoutNeedlessPlumbing(uses: TracedUse[]): TracedUse[] {
  const kept = [...Map.groupBy(uses, ({ path, name }) => `${path}\n${name}`).values()].flatMap((inFile) => {
    const real = inFile.filter(({ isPlumbing }) => !isPlumbing);
    return real.length > 0 ? [...Map.groupBy(real, ({ line }) => line).values()].map(([first]) => first) : [inFile[0]];
  });
  return kept.sort((a, b) => a.path === b.path ? a.line - b.line : a.path < b.path ? -1 : 1);
}
