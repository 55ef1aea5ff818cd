// Finds cited code in other content, whatever its layout, comments and local names, and wherever it moved.
import { memoize, remember } from "../../base/collections.ts";
import { isProsePath } from "../../base/file_kinds.ts";
import { hashOf } from "../../base/hash.ts";
import type { Definition } from "../../base/outline.ts";
import { lineCount, type LineRange } from "../../base/range.ts";
import { visibleLines } from "../../base/text.ts";
import { VERSION } from "../../base/version.ts";
import { isCommonWord } from "../../base/words.ts";
import { pacer, type Work } from "../../base/work.ts";
import type { CodeIndex } from "../../code/code_index.ts";
import { blinded, findInOwnFile, findMoved, markTokens, settingsOf } from "../../code/shape/find_tokens.ts";
import type { DiskIndex } from "../../code/parse/ports.ts";
import type { Token } from "../../code/shape/token.ts";
import { type Citation, citationAt, locate } from "../../debate/state/citation.ts";
import type { CodeMark } from "../../ledger/entries.ts";
import { editsOldLines, followRange, hunksBetween } from "../../plan/hunks.ts";
import { isSource } from "../../workspace/read_content.ts";
import type { Source } from "../../workspace/source.ts";
import { openIndex, type Project } from "../open_project.ts";
import type { Version } from "../session_code.ts";

/** Files to search. */
export interface Content<File = Version & { text?: string }> {
  /** `text`, where it is given, is cheaper to search than `lines`. */
  read(path: string): File | undefined;
  /** The files that code may have moved to. */
  changedPaths: readonly string[];
}

/** A file as it was when the code was cited. Code that was in it then has not moved there. */
export type FileThen = (path: string) => Promise<Version | undefined>;

const NOTHING_KNOWN: FileThen = () => Promise.resolve(undefined);
const KEPT_WORDS = 6;

/** One that searches the project's workspace. */
export function finderIn({ services, workspace, work }: Project, changedPaths: readonly string[]): CodeFinder<Source> {
  const read = memoize((path: string) => {
    const file = workspace.read(path);
    return isSource(file) ? file : undefined;
  });
  return new CodeFinder(openIndex(services, workspace), work, { read, changedPaths }, services.store.index);
}

/** It remembers what it parses: make a new one when files may have changed. */
export class CodeFinder<File extends Version = Version> {
  readonly #work: Work;
  readonly #tokens = new Map<string, Promise<Token[]>>();
  readonly #answers = new Map<string, Promise<unknown>>();
  readonly #disk?: DiskIndex;

  /** `content` is searched unless a call names another. */
  constructor(readonly index: CodeIndex, work: Work, readonly content: Content<File>, disk?: DiskIndex) {
    this.#disk = disk;
    this.#work = work;
  }

  tokensOf(path: string, version: Version, isBlind = false): Promise<Token[]> {
    return remember(this.#tokens, `${isBlind} ${version.hash} ${path}`, async () => {
      if (!isBlind) return await this.index.tokensOfText(path, version.lines.join("\n"), this.#work);
      return (await this.tokensOf(path, version)).map((token) => ({ ...token, text: blinded(token.text) }));
    });
  }

  outlineOf(path: string, version: Version & { text?: string }): Promise<Definition[]> {
    return this.recall(path, version, "outline", () => this.index.outlineOfText(path, textOf(version), this.#work));
  }

  /**
   * An answer that takes a parse of this version and depends on nothing but `question`. It is kept on disk, so that the
   * gate starts no parser for the findings that the review before it has placed. It must hold no source.
   */
  recall<Answer>(path: string, { hash }: Version, question: unknown, compute: () => Promise<Answer>): Promise<Answer> {
    const key = `answer ${hashOf(JSON.stringify([VERSION, path, hash, question]))}`;
    return remember(this.#answers, key, async () => {
      const saved = this.#disk?.read(key);
      if (saved) return JSON.parse(new TextDecoder().decode(saved)).answer;
      const answer = await compute();
      this.#disk?.write(key, new TextEncoder().encode(JSON.stringify({ answer })));
      return answer;
    }) as Promise<Answer>;
  }

  /** Of a citation in the version `cited`. If that is lost, only the very same lines will be found. */
  async markIn(citation: Citation, cited: Version | undefined): Promise<CodeMark> {
    const tokens = cited && markTokens(await this.tokensOf(citation.path, cited), citation);
    // A token spells a string in its own way, which may join or change its words.
    const words = tokens && wordsOf(tokens.tokens).filter((word) => textOf(cited).includes(word));
    return { citation, tokens, words };
  }

  /** The same, for code that is looked for and never shown. It keeps a few words of it, and no line. */
  async blindMarkIn(citation: Citation, cited: Version | undefined): Promise<CodeMark> {
    const { words } = await this.markIn(citation, cited);
    const tokens = cited && markTokens(await this.tokensOf(citation.path, cited, true), citation);
    return { citation: { ...citation, code: [] }, tokens, words, isBlind: true };
  }

  /** Where the code is that `citation` cites in the version `cited`. */
  async follow(
    citation: Citation,
    cited: Version | undefined,
    fileThen: FileThen,
    content: Content = this.content,
  ): Promise<Citation | undefined> {
    const file = content.read(citation.path);
    if (file?.hash === citation.hash) return citation;
    const hunks = file && cited && hunksBetween(cited.lines, file.lines);
    if (hunks && !editsOldLines(hunks, citation)) return citationIn(citation.path, followRange(hunks, citation), file);
    return await this.find(await this.markIn(citation, cited), fileThen, content);
  }

  /** Where the marked code is: in its own file, or else in one that has gained it. */
  async find(mark: CodeMark, fileThen = NOTHING_KNOWN, content: Content = this.content): Promise<Citation | undefined> {
    const { citation, tokens, words = [], twinFiles = [] } = mark;
    const mayHold = (file: Version) => words.every((word) => textOf(file).includes(word));
    const own = content.read(citation.path);
    if (own?.hash === citation.hash) return withLinesOf(own, citation);
    if (own && mayHold(own)) {
      const search = async () => findInOwnFile(tokens!, await this.tokensOf(citation.path, own, mark.isBlind));
      const range = tokens
        ? await this.recall(citation.path, own, ["own", tokens], search)
        : locate(citation, own.lines);
      if (range) return citationIn(citation.path, range, own);
    }
    if (own && !tokens) return undefined;

    const pace = pacer(this.#work);
    for (const path of content.changedPaths) {
      // A document that quotes code does not run it.
      if (isProsePath(path) && !isProsePath(citation.path)) continue;
      await pace();
      const file = path === citation.path || twinFiles.includes(path) ? undefined : content.read(path);
      const moved = file && mayHold(file) && await this.#movedTo(path, file, mark, fileThen);
      if (moved) return citationIn(path, moved, file);
    }
  }

  /** Where the very same lines are in their own file, white space aside. It parses nothing. */
  findLines({ citation, words = [] }: CodeMark, content: Content = this.content): Citation | undefined {
    const file = content.read(citation.path);
    if (!file || file.hash === citation.hash) return file && citation;
    const text = textOf(file);
    if (!words.every((word) => text.includes(word))) return undefined;
    // Masking the file takes longer than the search. Only lines that the citation did not keep can need it.
    const hasAllLines = citation.code.length === lineCount(citation);
    const range = locate(citation, visibleLines(text)) ?? (hasAllLines ? undefined : locate(citation, file.lines));
    return range && { ...citation, ...range, hash: file.hash };
  }

  async #movedTo(path: string, file: Version, mark: CodeMark, fileThen: FileThen): Promise<LineRange | undefined> {
    const { citation, tokens } = mark;
    if (!tokens) {
      const range = locate(citation, file.lines);
      return range && !await fileThen(path) ? range : undefined;
    }
    const placesIn = (version: Version) =>
      this.recall(path, version, ["places", tokens], async () => {
        return settingsOf(tokens, await this.tokensOf(path, version, mark.isBlind));
      });
    const places = await placesIn(file);
    const earlier = places.length > 0 ? await fileThen(path) : undefined;
    return findMoved(tokens, places, earlier ? await placesIn(earlier) : []);
  }
}

function textOf(file: Version & { text?: string }): string {
  return file.text ?? file.lines.join("\n");
}

/** A shared citation has no lines of its own. */
export function withLinesOf(file: Version, citation: Citation): Citation {
  if (citation.code.length > 0 || citation.note) return citation;
  return { ...citation, code: citationAt(citation, file).code };
}

export function citationIn(path: string, { startLine, endLine }: LineRange, file: Version): Citation {
  return citationAt({ path, startLine, endLine }, file);
}

/** The most telling first. What was masked or spelled out is not in the file, and a local name may change. */
function wordsOf(tokens: readonly Token[]): string[] {
  const kept = tokens.filter(({ text, scope }) => scope === undefined && !/REDACTED|\\|…/.test(text));
  const words = [...new Set(kept.flatMap(({ text }) => text.match(/\w{3,}/g) ?? []))];
  // The index finds moved code by its first word.
  const worth = (word: string) => isCommonWord(word) ? 0 : word.length;
  return words.sort((a, b) => worth(b) - worth(a)).slice(0, KEPT_WORDS);
}

/** A mark that 2.1.0 stored with a decision spells its neighbours out, and has no `words`. */
export function upgraded(mark: CodeMark): CodeMark {
  const { tokens: old, words } = mark;
  if (!old || words) return mark;
  const [setting, ...twins] = [old.setting, ...old.twins].map((place) => (
    { ...place, before: place.before.map(blinded), after: place.after.map(blinded) }
  ));
  return { ...mark, tokens: { ...old, setting, twins }, words: wordsOf(old.tokens) };
}
