// Finds cited code in other content, whatever its layout, comments and local names, and wherever it moved.
import { memoize, remember } from "../../base/collections.ts";
import type { LineRange } from "../../base/range.ts";
import { pacer } from "../../base/work.ts";
import type { CodeIndex } from "../../code/code_index.ts";
import { findInOwnFile, findMoved, markTokens, settingsOf, type TokenMark } from "../../code/shape/find_tokens.ts";
import type { Token } from "../../code/shape/token.ts";
import { type Citation, citationAt, locate } from "../../debate/state/citation.ts";
import { editsOldLines, followRange, hunksBetween } from "../../plan/hunks.ts";
import { openIndex, type Project } from "../open_project.ts";
import { isSource } from "../../workspace/read_content.ts";
import { linesOfCopy, type Version } from "../review.ts";

/** Files to search. */
export interface Content {
  /** `text`, where it is given, is cheaper to search than `lines`. */
  read(path: string): (Version & { text?: string }) | undefined;
  /** The files that code may have moved to. */
  changedPaths: readonly string[];
}

/** Cited code as plain JSON. Without `tokens`, as for a comment, only the same lines are the same code. */
export interface CodeMark {
  citation: Citation;
  tokens?: TokenMark;
}

/** A file as it was when the code was cited. Code that was in it then has not moved there. */
export type FileThen = (path: string) => Promise<Version | undefined>;

const NOTHING_KNOWN: FileThen = () => Promise.resolve(undefined);

/** It remembers what it parses: make a new one when files may have changed. */
export class CodeFinder {
  /** The workspace, which is searched unless a call names other content. */
  readonly content: Content;
  readonly #project: Project;
  readonly #index: CodeIndex;
  readonly #tokens = new Map<string, Promise<Token[]>>();
  readonly #marks = new Map<string, Promise<CodeMark>>();

  constructor(project: Project, changedPaths: readonly string[]) {
    const read = memoize((path: string) => {
      const file = project.workspace.read(path);
      return isSource(file) ? file : undefined;
    });
    this.content = { read, changedPaths };
    this.#project = project;
    this.#index = openIndex(project.services, project.workspace);
  }

  /** A version of a file that a stored session kept. */
  copyIn(sessionId: string, hash: string): Version | undefined {
    const lines = linesOfCopy(this.#project.services.store.sessions.readSnapshot(sessionId, hash));
    return lines && { hash, lines };
  }

  tokensOf(path: string, { hash, lines }: Version): Promise<Token[]> {
    const parse = () => this.#index.tokensOfText(path, lines.join("\n"), this.#project.work);
    return remember(this.#tokens, `${hash} ${path}`, parse);
  }

  /** Of a citation that a stored session made. */
  markOf(citation: Citation, sessionId: string): Promise<CodeMark> {
    const file = this.content.read(citation.path);
    return this.#markIn(citation, file?.hash === citation.hash ? file : this.copyIn(sessionId, citation.hash));
  }

  /** Where the code is that `citation` cites in the version `cited`. */
  async follow(
    citation: Citation,
    cited: Version | undefined,
    fileThen: FileThen,
    content = this.content,
  ): Promise<Citation | undefined> {
    const file = content.read(citation.path);
    if (file?.hash === citation.hash) return citation;
    const hunks = file && cited && hunksBetween(cited.lines, file.lines);
    if (hunks && !editsOldLines(hunks, citation)) return citationIn(citation.path, followRange(hunks, citation), file);
    return await this.find(await this.#markIn(citation, cited), fileThen, content);
  }

  /** Where the marked code is: in its own file, or else in one that has gained it. */
  async find(mark: CodeMark, fileThen = NOTHING_KNOWN, content = this.content): Promise<Citation | undefined> {
    const { citation, tokens } = mark;
    const own = content.read(citation.path);
    if (own?.hash === citation.hash) return citation;
    const range = own &&
      (tokens ? findInOwnFile(tokens, await this.tokensOf(citation.path, own)) : locate(citation, own.lines));
    if (range) return citationIn(citation.path, range, own);
    if (own && !tokens) return undefined;

    const pace = pacer(this.#project.work);
    const words = wordsOf(tokens);
    for (const path of content.changedPaths) {
      await pace();
      const file = path === citation.path ? undefined : content.read(path);
      const text = file && (file.text ?? file.lines.join("\n"));
      if (!text || !words.every((word) => text.includes(word))) continue;
      const moved = await this.#movedTo(path, file, mark, fileThen);
      if (moved) return citationIn(path, moved, file);
    }
  }

  async #movedTo(path: string, file: Version, mark: CodeMark, fileThen: FileThen): Promise<LineRange | undefined> {
    const { citation, tokens } = mark;
    if (!tokens) {
      const range = locate(citation, file.lines);
      return range && !await fileThen(path) ? range : undefined;
    }
    const places = settingsOf(tokens, await this.tokensOf(path, file));
    const earlier = places.length > 0 ? await fileThen(path) : undefined;
    return findMoved(tokens, places, earlier ? settingsOf(tokens, await this.tokensOf(path, earlier)) : []);
  }

  #markIn(citation: Citation, cited: Version | undefined): Promise<CodeMark> {
    if (!cited) return Promise.resolve({ citation });
    const { path, hash, startLine, endLine } = citation;
    return remember(this.#marks, `${hash} ${startLine} ${endLine} ${path}`, async () => {
      return { citation, tokens: markTokens(await this.tokensOf(path, cited), citation) };
    });
  }
}

function citationIn(path: string, { startLine, endLine }: LineRange, file: Version): Citation {
  return citationAt({ path, startLine, endLine }, file);
}

/** Words that any file with this code holds, so that the others need no parsing. What was masked or spelled out is not in the file. */
function wordsOf(mark: TokenMark | undefined): string[] {
  const kept = mark?.tokens.filter(({ text, scope }) => scope === undefined && !/REDACTED|\\u/.test(text)) ?? [];
  return [...new Set(kept.flatMap(({ text }) => text.match(/\w{4,}/g) ?? []))];
}
