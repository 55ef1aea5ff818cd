// Finds text, definitions and uses in a workspace.
import * as z from "zod";
import { attempt } from "../../base/attempt.ts";
import { memoize } from "../../base/collections.ts";
import { flag, text } from "../../base/fields.ts";
import { MAX_QUERIES, MAX_QUERY_CHARS } from "../../base/limits.ts";
import { Refusal } from "../../base/refusal.ts";
import type { Skipped } from "../../base/skip.ts";
import { isTestPath } from "../../base/file_kinds.ts";
import { pacer } from "../../base/work.ts";
import type { Hit } from "../../briefs/search_page.ts";
import type { Names } from "../../code/names/names.ts";
import { MASK } from "../../secrets/mask.ts";
import { skipReasonOf, type Source } from "../../workspace/source.ts";
import { openIndex, type Project } from "../open_project.ts";
import { isSource } from "../../workspace/read_content.ts";
import { Literal } from "./literal.ts";
import { learnSecretsOfRoot } from "../scope/recall_secrets.ts";
import { wantedIn } from "../serve/serve_requested.ts";
import { scopeOfSearch, type SearchScope } from "./search_scope.ts";
import { isBundle } from "../../workspace/machine_written.ts";
import type { SearchedFile } from "../services.ts";

const queries = (description: string) => z.array(text).optional().describe(description);

/** `path` does not narrow `ranges`, and `ignoreCase` is only for `text`. */
export const SEARCH_REQUEST = {
  text: queries("Literal text"),
  definitions: queries("Names, or Class.name; each is served whole"),
  uses: queries("Names, or Class.name"),
  ranges: queries("Each path or path:10-40"),
  path: z.string().optional().describe("A glob; name an ignored folder to search it"),
  ignoreCase: flag,
};
type SearchRequest = z.output<z.ZodObject<typeof SEARCH_REQUEST>>;

const KINDS = ["text", "definitions", "uses", "ranges"] as const;

export interface Answer {
  kind: typeof KINDS[number];
  query: string;
  /** Source first, then tests, then prose and data. */
  hits: Hit[];
  /** How many of them, at the end, are in minified files. */
  minified: number;
}

export interface SearchResult {
  answers: Answer[];
  filesSearched: number;
  notSearched: Skipped[];
}

const RANK = { source: 0, test: 1, proseOrData: 2, generated: 3, minified: 4 };
const PROSE_OR_DATA = /\.(?:mdx?|txt|rst|json|snap|svg|csv|po)$/i;

export async function search(project: Project, request: SearchRequest): Promise<SearchResult> {
  const answers = KINDS.flatMap((kind) =>
    (request[kind] ?? []).map((query): Answer => ({ kind, query, hits: [], minified: 0 }))
  );
  refuseBadQueries(answers);
  learnSecretsOfRoot(project);
  const scope = await scopeOfSearch(project, request.path || undefined);
  const searcher = new Searcher(project, scope);
  await searcher.findText(answers.filter(({ kind }) => kind === "text"), request.ignoreCase);
  await searcher.findNames(answers.filter(({ kind }) => kind === "definitions" || kind === "uses"));
  for (const answer of answers) if (answer.kind === "ranges") answer.hits = searcher.findRange(answer.query);

  const rank = ({ path }: Hit) => searcher.fileAt(path).rank;
  for (const answer of answers) {
    answer.hits.sort((a, b) => rank(a) - rank(b));
    answer.minified = answer.hits.filter((hit) => rank(hit) === RANK.minified).length;
  }
  return { answers, filesSearched: scope.files.length, notSearched: [...scope.notSearched, ...searcher.unreadable] };
}

function refuseBadQueries(answers: readonly Answer[]): void {
  const refusal = (problem: string, next: string) => new Refusal("INVALID_INPUT", { problem, next });
  if (answers.length === 0) {
    throw refusal("There is nothing to search for.", "Give at least one of text, definitions, uses and ranges.");
  }
  if (answers.length > MAX_QUERIES) {
    throw refusal(
      `There are ${answers.length} queries, and a search takes ${MAX_QUERIES}.`,
      "Split them over several searches.",
    );
  }
  if (answers.some(({ query }) => /[\r\n]/.test(query) || query.length > MAX_QUERY_CHARS)) {
    throw refusal(
      `A query must be one line of at most ${MAX_QUERY_CHARS} characters.`,
      "Search for a part of one line.",
    );
  }
}

function rankOf(path: string, source: Source): number {
  const reason = skipReasonOf(path, source);
  if (reason === "minified" || isBundle(path, source.text)) return RANK.minified;
  if (reason) return RANK.generated;
  if (PROSE_OR_DATA.test(path)) return RANK.proseOrData;
  return isTestPath(path) ? RANK.test : RANK.source;
}

/** The scan and the index read unmasked text, and only say where to look. Each hit is found in the served lines. */
class Searcher {
  readonly unreadable: Skipped[] = [];

  constructor(private readonly project: Project, private readonly scope: SearchScope) {}

  async findText(answers: readonly Answer[], ignoreCase?: boolean): Promise<void> {
    if (answers.length === 0) return;
    const { workspace, work } = this.project;
    const queries = answers.map(({ query, hits }) => ({ literal: new Literal(query, ignoreCase), hits }));
    await workspace.eachText(this.scope.files, work, (path, text) => {
      if (text === undefined) return this.#noteIfUnreadable(path);
      for (const { literal, hits } of queries) {
        if (!literal.mayBeIn(text)) continue;
        const { lines } = this.fileAt(path);
        for (const [index, line] of lines.entries()) {
          const column = literal.columnIn(line);
          if (column >= 0) hits.push({ path, startLine: index + 1, endLine: index + 1, lines, column });
        }
      }
    });
  }

  async findNames(answers: readonly Answer[]): Promise<void> {
    if (answers.length === 0) return;
    const { services, workspace, work } = this.project;
    const index = openIndex(services, workspace, await this.#listingForNames());
    await index.names({}, work, async (names) => {
      for (const answer of answers) answer.hits = await this.#hitsOfName(names, answer);
    });
  }

  findRange(range: string): Hit[] {
    const { workspace } = this.project;
    return wantedIn(workspace, range).flatMap(({ path: written, startLine, endLine }) => {
      // One path that is outside the project must not cost the other answers.
      const path = attempt(() => workspace.relative(written));
      if (path === undefined) return [];
      const { lines } = this.fileAt(path);
      return startLine > lines.length ? [] : [{ path, startLine, endLine: Math.min(endLine, lines.length), lines }];
    });
  }

  /** Telling a member's uses takes its definition, wherever that is. */
  async #listingForNames(): Promise<SearchScope["listing"]> {
    const { listing, isWholeWalk } = this.scope;
    if (isWholeWalk) return listing;
    const whole = await this.project.workspace.listingToScan(this.project.work);
    return { ...whole, files: [...new Set([...whole.files, ...listing.files])].sort() };
  }

  async #hitsOfName(names: Names, { kind, query }: Answer): Promise<Hit[]> {
    const name = query.trim();
    const files = new Set(this.scope.files);
    const inScope = (path: string) => files.has(path);
    const places = kind === "uses"
      ? (await names.usesNamed(name, inScope)).map(({ path, line }) => ({ path, line, startLine: line, endLine: line }))
      : (await names.definitionsNamed(name, inScope)).map((
        { path, declaration: { nameLine, startLine, endLine } },
      ) => ({ path, line: nameLine, startLine, endLine }));

    const word = new Literal(name.split(/[.:>#()]/).findLast(Boolean) ?? name, true);
    const pace = pacer(this.project.work);
    const hits: Hit[] = [];
    for (const { path, line, startLine, endLine } of places) {
      await pace();
      const { lines } = this.fileAt(path);
      if (endLine > lines.length) continue;
      const column = word.columnIn(lines[line - 1]);
      if (column < 0 && lines[line - 1].includes(MASK)) continue;
      hits.push(kind === "uses" ? { path, startLine, endLine, lines, column } : { path, startLine, endLine, lines });
    }
    return hits;
  }

  readonly fileAt = memoize((path: string): SearchedFile => {
    const { workspace, services: { searchedFiles } } = this.project;
    const read = workspace.read(path);
    if (!isSource(read)) return { lines: [], rank: RANK.source };
    const version = `${read.hash} ${workspace.setup.knownSecrets.size} ${workspace.root} ${path}`;
    const file = searchedFiles.get(version) ?? { lines: read.lines, rank: rankOf(path, read) };
    searchedFiles.set(version, file, { size: read.text.length + version.length });
    return file;
  });

  #noteIfUnreadable(path: string): void {
    const read = this.project.workspace.read(path);
    if (read && !isSource(read) && ["too-large", "unreadable"].includes(read.skipped)) {
      this.unreadable.push({ path, reason: read.skipped });
    }
  }
}
