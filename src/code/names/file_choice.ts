// Which of the files that hold a name are parsed for its uses, where not all can be.
import { folderOf, nameOf } from "../../languages/shared/paths.ts";
import { offsetsOf, receiverBefore, withoutSigil } from "../syntax/access.ts";
import { plainMentions } from "../syntax/plain_reading.ts";
import { type Codebase, distanceBetween, stemOf } from "./codebase.ts";
import { isCommonMember, isNamedAfter } from "./words.ts";

/** What may be parsed to find uses, nearest file first. A file that is parsed for another reason costs nothing. */
export interface SearchLimit {
  /** Subjects that share this object share what is left in it. */
  room: {
    chars: number;
    /** So much is kept for files that show some sign of a subject, so that one common name cannot use it all. */
    reserved?: number;
  };
  /** For this subject alone. With it, a file must also show some sign of the subject besides its name. */
  files?: number;
}

interface Sought {
  name: string;
  /** Of a member, its owner. */
  type?: string;
  limit?: SearchLimit;
}

/** A name in more files than this is a common word, and holding it is no sign of a use. */
const RARE_HOLDERS = 40;
/** A file that names neither the subject's file nor its type counts as this many folders further away. */
const UNRELATED_DISTANCE = 100;
/** Such a file, often a barrel, is too cheap to count towards a limit of files. */
const SMALL_FILE_CHARS = 1_500;
const SHORT_FILE_CHARS = 4_000;

export class FileChoice {
  /** Files that may well use it, and that the limit left out. */
  readonly unsearched = new Set<string>();
  readonly #code: Codebase;
  readonly #sought: Sought;
  readonly #parsed: Set<string>;
  #filesLeft: number;

  /** `parsed` is shared by the searches of one call. */
  constructor(code: Codebase, sought: Sought, parsed: Set<string>) {
    this.#code = code;
    this.#sought = sought;
    this.#parsed = parsed;
    this.#filesLeft = sought.limit?.files ?? Infinity;
  }

  /** Chooses from these files, nearest first to the one that offers the name. */
  among(paths: readonly string[], exporter: string): string[] {
    const signs = [stemOf(exporter), this.#sought.type ?? nameOf(folderOf(exporter))]
      .filter((word) => word !== ".").map((word) => this.#code.looseHolders(word));
    const ranked = paths.map((path) => {
      const isRelated = folderOf(path) === folderOf(exporter) || signs.some((holders) => holders.has(path));
      return { path, isRelated, distance: distanceBetween(exporter, path) + (isRelated ? 0 : UNRELATED_DISTANCE) };
    }).sort((a, b) => a.distance - b.distance);
    const { room, files }: SearchLimit = this.#sought.limit ?? { room: { chars: Infinity } };
    const chosen: string[] = [];
    for (const { path, isRelated } of ranked) {
      const isPromising = isRelated || paths.length <= RARE_HOLDERS;
      const cost = this.#code.languageOf(path) ? this.#code.textOf(path).length : 0;
      const isAffordable = cost <= room.chars - (isPromising ? 0 : room.reserved ?? 0) && this.#filesLeft > 0;
      const isWorthIt = () =>
        files === undefined ? isPromising || this.#mayHaveReceiver(path) : isPromising && this.#showsReceiver(path);
      if (this.#parsed.has(path)) chosen.push(path);
      else if (isAffordable && isWorthIt()) {
        room.chars -= cost;
        if (cost > SMALL_FILE_CHARS) this.#filesLeft--;
        this.#parsed.add(path);
        chosen.push(path);
      } else if (isPromising) this.unsearched.add(path);
    }
    return chosen;
  }

  /** In a file that names nothing of the subject, `db.user.find` is another's, unless `user` is named after its type. */
  #mayHaveReceiver(path: string): boolean {
    const type = this.#sought.type;
    const language = this.#code.languageOf(path);
    if (type === undefined || !language || !this.#sought.limit) return true;
    const text = this.#code.textOf(path);
    return offsetsOf(text, this.#sought.name).some((start) => {
      const receiver = receiverBefore(text, start);
      const words = receiver?.words.map(withoutSigil).filter((word) => !language.nodes.self.includes(word)) ?? [];
      return words.length < 2 || !receiver!.isPlain || isNamedAfter(words[0], type);
    });
  }

  /** Of the many files that hold a common member's name, the short ones and those with a value named after its type. */
  #showsReceiver(path: string): boolean {
    const type = this.#sought.type;
    if (type === undefined || !isCommonMember(this.#sought.name)) return true;
    return plainMentions(this.#code.textOf(path), this.#sought.name).some(({ owner }) =>
      owner && isNamedAfter(owner, type)
    ) ||
      this.#code.textOf(path).length <= SHORT_FILE_CHARS;
  }
}
