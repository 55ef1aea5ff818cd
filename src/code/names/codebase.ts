import { memoize } from "../../base/collections.ts";
import { isTestPath } from "../../base/file_kinds.ts";
import { holdsLine } from "../../base/range.ts";
import type { Work } from "../../base/work.ts";
import { areKin } from "../../languages/kinship.ts";
import type { PlainKind } from "../../languages/plain/kinds.ts";
import type { Language, ResolvedLink } from "../../languages/shared/language.ts";
import { folderOf, nameOf } from "../../base/relative_paths.ts";
import type { Linker } from "../graph/linker.ts";
import type { Words } from "../parse/ports.ts";
import type { Declaration, Symbols } from "../syntax/declaration.ts";
import { comparable } from "../syntax/mentions.ts";
import { isCommonMember } from "./words.ts";

/** A declaration, with its file. */
export interface Declared {
  path: string;
  declaration: Declaration;
}

/** Files that stand for their folder. */
const FOLDER_FILE = /^(?:index|__init__|mod|lib|main)$/;

const MAX_FOLLOWED_CHARS = 400_000;
/** A name that more files hold is a word of the project's vocabulary, and holding it is no sign of a use. */
const RARE_HOLDERS = 50;

/** What one call asks about the files of a workspace. Nothing is parsed until a question needs it. */
export class Codebase {
  /** `inHand` are the files that the call is about, which are parsed in any case. */
  constructor(
    readonly linker: Linker,
    readonly words: Words,
    readonly inHand: readonly string[],
    readonly work: Work,
  ) {}

  languageOf(path: string): Language | undefined {
    return this.linker.analyser.languageOf(path);
  }

  kindOf(path: string): PlainKind | undefined {
    return this.linker.analyser.kindOf(path);
  }

  /** Whether a name that may come from this file is better left unknown. Such a file is nearly always generated. */
  isTooLarge(path: string): boolean {
    return this.textOf(path).length > MAX_FOLLOWED_CHARS && !this.inHand.includes(path);
  }

  textOf(path: string): string {
    return this.words.textOf(path) ?? this.linker.analyser.textOf(path) ?? "";
  }

  readonly linesOf = memoize((path: string): readonly string[] => this.textOf(path).split("\n"));

  holds(path: string, word: string): boolean {
    const language = this.languageOf(path);
    return comparable(language, this.textOf(path)).includes(comparable(language, word));
  }

  /** The source files that hold a name as it is spelled, sorted. */
  readonly holders = memoize((name: string): string[] =>
    this.words.holders(name).filter((path) => this.kindOf(path) && this.holds(path, name))
  );

  /** The files that hold a name in any case: `cart` as well as `Cart`. */
  readonly looseHolders = memoize((name: string): ReadonlySet<string> => new Set(this.words.holders(name)));

  /**
   * How much it says of two files that both hold this name: 1 if a single file does, and less the more do. A member of
   * the built-in types is in every file of the world, however few of them lie here.
   */
  rarityOf(name: string): number {
    const holders = this.#countHolders(name) + (isCommonMember(name) ? RARE_HOLDERS : 0);
    return 1 / Math.sqrt(Math.max(1, holders));
  }

  readonly #countHolders = memoize((name: string): number => this.words.holders(name).length);

  isRare(name: string): boolean {
    return this.rarityOf(name) >= 1 / Math.sqrt(RARE_HOLDERS);
  }

  /** Whether code in one of these files can name a definition of the other. */
  areKin(first: string, second: string): boolean {
    return areKin([first, second], (path) => this.languageOf(path));
  }

  readonly symbolsOf = memoize(async (path: string): Promise<Symbols> =>
    (await this.linker.analyser.get("symbols", [path], this.work)).get(path) ?? { declarations: [] }
  );

  /** Whether a line lies in a test file, or among the tests that a source file holds, as Rust's do. */
  async isInTest(path: string, line: number): Promise<boolean> {
    if (isTestPath(path)) return true;
    if (!this.holdsTests(path)) return false;
    const { declarations } = await this.symbolsOf(path);
    return declarations.some((one) => one.kind === "module" && /^tests?$/.test(one.name) && holdsLine(one, line));
  }

  readonly holdsTests = memoize((path: string): boolean =>
    isTestPath(path) || (this.languageOf(path)?.inlineTests?.test(this.textOf(path)) ?? false)
  );

  readonly linksOf = memoize(async (path: string): Promise<ResolvedLink[]> => {
    const links = (await this.linker.linksFrom([path], this.work)).get(path) ?? [];
    return links.filter((link): link is ResolvedLink => "target" in link);
  });
}

/** The word by which other files name this one. */
export function stemOf(path: string): string {
  const stem = nameOf(path).split(".").find(Boolean) ?? nameOf(path);
  return FOLDER_FILE.test(stem) && folderOf(path) !== "." ? nameOf(folderOf(path)) : stem;
}

/** How many steps up and down the folders lead from one file to the other. A test is further than any source. */
export function distanceBetween(from: string, to: string): number {
  if (from === to) return 0;
  const [here, there] = [from, to].map((path) => path.split("/").slice(0, -1));
  let shared = 0;
  while (shared < here.length && here[shared] === there[shared]) shared++;
  return 1 + here.length + there.length - 2 * shared + (isTestPath(to) ? 1_000 : 0);
}

/** Ties keep their order. */
export function nearestFirst(from: string, paths: Iterable<string>): string[] {
  const ranked = Array.from(paths, (path) => ({ path, distance: distanceBetween(from, path) }));
  return ranked.sort((a, b) => a.distance - b.distance).map(({ path }) => path);
}
