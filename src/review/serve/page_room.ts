// How much of a reply is left for code.
import { MAX_PAGE_TOKENS } from "../../base/limits.ts";
import type { ReplySize } from "../../base/reply_size.ts";
import { byteLength, BYTES_PER_TOKEN } from "../../base/tokens.ts";
import { Page } from "../../briefs/code_page.ts";
import type { Call } from "../call.ts";
import { readOptimization } from "../optimization.ts";

export interface PageRoom {
  bytes: number;
  lines: number;
  /** What a later page, with little beside it, holds. */
  fullBytes: number;
  /** A brief stands before the page. */
  followsBrief: boolean;
  size: ReplySize;
}

/** What the reply holds beside the page. */
export interface Beside {
  /** As it is before anything is served. */
  json: object;
  brief?: string;
}

/** The notices above the code, and what serving adds to the JSON: a cursor and a longer `next`. */
const FRAME = { bytes: 800, lines: 8 };
/** Less is never set aside for the JSON, so that a page that is asked for again ends where it did. */
const USUAL_JSON_BYTES = 900;
/** That frame, and the least that the reply's JSON can be cut to. */
export const LEAST_FRAME_BYTES = 2_500;

/** With no size from the caller, the page fills what the client passes on. */
export function roomForPage({ services, size }: Call, { json, brief }: Beside, maxTokens?: number): PageRoom {
  const tokens = maxTokens ?? readOptimization(services.store).context.maxContextTokens;
  const asked = tokens === undefined ? Infinity : BYTES_PER_TOKEN * Math.min(tokens, MAX_PAGE_TOKENS);
  const replyBytes = tokens === undefined ? size.pageBytes : size.maxPageBytes;
  const sizeOf = (text: string) => byteLength(size.isEscaped ? JSON.stringify(text) : text);
  const taken = Math.max(USUAL_JSON_BYTES, sizeOf(JSON.stringify(json))) + sizeOf(brief ?? "");
  return {
    bytes: Math.min(asked, replyBytes - FRAME.bytes - taken),
    lines: size.maxLines - FRAME.lines - (brief?.split("\n").length ?? 0),
    fullBytes: Math.min(asked, replyBytes - LEAST_FRAME_BYTES),
    followsBrief: brief !== undefined,
    size,
  };
}

export function emptyPage({ bytes, lines, followsBrief, size }: PageRoom): Page {
  const rowBytes = size.replyBytes - LEAST_FRAME_BYTES;
  return new Page(bytes, { rowBytes, lines, isEscaped: size.isEscaped, isShared: followsBrief });
}
