// What elenchus_search answers.
import type { ReplySize } from "../../base/reply_size.ts";
import { type Shortened, shortList } from "../../base/short_list.ts";
import type { Skipped } from "../../base/skip.ts";
import { byteLength } from "../../base/tokens.ts";
import { type Hit, searchPage, type ShownRows } from "../../briefs/search_page.ts";
import { maskSecrets } from "../../secrets/mask.ts";
import type { Answer, SearchResult } from "../search/search.ts";

export interface SearchReply extends Shortened<{ notSearched?: Skipped[] }> {
  results: { query: string; kind: Answer["kind"]; total: number; shown: number }[];
  filesSearched: number;
  next: string;
}

const NO_FILES = "No file that can be searched matches path: search again with another, or with none.";
const CUT_HIT = "Not all is shown: the notes below the code name the ranges to get from elenchus_get_context.";
const ALL_SHOWN =
  "That is all of them. If you need more, ask for all of it in one search, with ranges for the lines around a hit.";
const LISTED_SKIPS = 5;
/** An entry of `results`, without its query. */
const RESULT_BYTES = 70;

export function searchReply(
  { answers, filesSearched, notSearched }: SearchResult,
  offset: number,
  size: ReplySize,
): { json: SearchReply; texts: string[]; rows: ShownRows } {
  const echoBytes = answers.reduce((sum, { query }) => sum + RESULT_BYTES + byteLength(query), 0);
  // Hits are code, so they may take what a page takes beyond an ordinary reply.
  const bytes = size.textBytes + size.pageBytes - size.replyBytes;
  const room = { bytes: Math.max(bytes / 2, bytes - echoBytes), lines: size.maxLines };
  const lists = answers.map((answer) => answer.kind === "ranges" ? answer.hits : hitsFrom(offset, answer));
  const { text, shown, rows, hasCutHit } = searchPage(lists, room);
  // Masked by its form alone. Masking the values that the code is known to hold would confirm a guess.
  const results = answers.map(({ query, kind, hits }, index) => ({
    query: maskSecrets(query),
    kind,
    total: hits.length,
    shown: shown[index],
  }));
  const json: SearchReply = {
    results,
    filesSearched,
    ...notSearched.length > 0 && shortList({ notSearched }, LISTED_SKIPS, "a narrower path names them"),
    next: filesSearched === 0 ? NO_FILES : nextAfter(results, offset, lists) ?? (hasCutHit ? CUT_HIT : ALL_SHOWN),
  };
  return { json, texts: text ? [text] : [], rows };
}

/** Hits in minified files are seldom wanted, so they start a page of their own. */
function hitsFrom(offset: number, { hits, minified }: Answer): Hit[] {
  const others = hits.length - minified;
  return hits.slice(offset, offset < others ? others : hits.length);
}

function nextAfter(results: SearchReply["results"], offset: number, lists: readonly Hit[][]): string | undefined {
  if (results.some(({ kind, total, shown }) => kind === "ranges" && shown < Math.max(1, total))) {
    return "Call elenchus_get_context with the ranges that are not shown: it serves them, or says why it cannot.";
  }
  const cut = results.filter(({ shown }, index) => shown < lists[index].length);
  if (cut.length === 1) {
    return `For the rest, narrow it with path, or search for that query alone with offset ${offset + cut[0].shown}.`;
  }
  if (cut.length > 1) {
    return "For the rest, narrow it with path, or search for one query with offset raised by its shown.";
  }
  if (results.some(({ total, shown }) => offset + shown < total)) {
    return "The hits that are not shown are all in minified files. Raising offset by shown gives them.";
  }
  if (results.some(({ kind, total }) => kind !== "text" && total === 0)) {
    return "A name that was not found may be a dependency's or be built at run time: search for it as text, or with the dependency's folder as path.";
  }
}
