// Answers a request for a page, and records what it served as read.
import { MAX_LINE_BYTES } from "../../base/limits.ts";
import { shifted } from "../../base/range.ts";
import { Refusal } from "../../base/refusal.ts";
import { takeBytes } from "../../base/short_list.ts";
import { clip } from "../../base/text.ts";
import { byteLength } from "../../base/tokens.ts";
import { DATA_NOTICE } from "../../briefs/code.ts";
import { joinAdjacent, type Page } from "../../briefs/code_page.ts";
import type { Draft } from "../../debate/state/draft.ts";
import type { Session } from "../../debate/state/session.ts";
import { filesWith, isUnreadBy, type Place } from "../../plan/plan.ts";
import { awaitingOutline } from "../../plan/tiers.ts";
import type { Review } from "../review.ts";
import type { SessionCode } from "../session_code.ts";
import { catchUp, type Reach } from "../units/catch_up.ts";
import { type Cursor, formatCursor, parseCursor, type PlanCursor, type Wanted } from "./cursor.ts";
import { emptyPage, LEAST_FRAME_BYTES, type PageRoom } from "./page_room.ts";
import { serveOutlines } from "./serve_outlines.ts";
import { servePlan } from "./serve_plan.ts";
import { serveRequested, wantedIn } from "./serve_requested.ts";
import { byFile, type Serving } from "./serving.ts";

interface PageRequest {
  cursor?: string;
  file?: string;
  lines?: string;
  ranges?: string[];
  part?: number;
}

const DIFF_NOTICE = "+ marks an added line, and - a removed one: cite that as base:path:line.";
const MAX_CURSOR_BYTES = 6_000;
/** While more files than this are unread, a page checks only those that it serves. */
const MANY_FILES = 200;

export function reachOfPage({ plan, reader }: Session, { file, ranges, cursor }: PageRequest): Reach {
  if (file || ranges?.length || cursor?.startsWith("file:")) return "plan";
  const unread = filesWith(plan, (unit) => isUnreadBy(unit, reader)).length;
  // Once all is read, a file added since is the only thing left to find. Reading again has no need of it.
  if (unread === 0) return /^(?:start$|all)/i.test(cursor ?? "") ? "plan" : "target";
  return unread > MANY_FILES ? "nothing" : "plan";
}

export async function servePage(review: Review, request: PageRequest, room: PageRoom): Promise<Serving> {
  const cursor = cursorOf(review, request);
  if (cursor.walk === "file") return await pageOfFiles(review.draft, review, cursor.wanted, room);
  const { ended, plan } = review.session;
  if (!ended && awaitingOutline(plan).length > 0) {
    return await serveOutlines(review.draft, review.index, review.work, room);
  }
  try {
    return await pageOfPlan(review.draft, review, cursor, room);
  } catch (error) {
    if (!(error instanceof Refusal) || error.code !== "FILE_CHANGING") throw error;
    await catchUp(review, "plan");
    return await pageOfPlan(review.draft, review, cursor, room);
  }
}

function cursorOf(code: SessionCode, { cursor: written, file, lines, ranges = [], part }: PageRequest): Cursor {
  if (lines && !file && !written) {
    throw new Refusal("INVALID_INPUT", {
      problem: "lines needs a file.",
      next: "Call elenchus_get_context with both.",
    });
  }
  const cursor: Cursor = written && written !== "outlines" ? parseCursor(written) : { walk: "pending" };
  if (cursor.walk === "file") return cursor;
  const wanted = ranges.flatMap((range) => wantedIn(code.workspace, range));
  if (file) wanted.unshift(...wantedIn(code.workspace, file, lines || undefined));
  if (wanted.length > 0) return { walk: "file", wanted };
  const chosen = cursor.part ?? part;
  refuseUnknownPart(code.session, chosen);
  return { ...cursor, part: chosen };
}

/** A plan that was not split is its own first part. */
function refuseUnknownPart({ parts }: Session, part: number | undefined): void {
  if (part === undefined || part <= (parts?.length ?? 1)) return;
  throw new Refusal("PART_NOT_FOUND", {
    problem: parts
      ? `The plan has ${parts.length} parts.`
      : "The plan is small enough for one reader, and has no parts.",
    next: `Call elenchus_get_context with ${parts ? `a part from 1 to ${parts.length}, or with ` : ""}no part.`,
  });
}

async function pageOfPlan(draft: Draft, code: SessionCode, cursor: PlanCursor, room: PageRoom): Promise<Serving> {
  const page = emptyPage(room);
  const next = await servePlan(code, page, cursor, room.fullBytes);
  const readsPlan = cursor.walk === "pending" && page.served.length > 0;
  const notices = room.followsBrief ? [] : [DATA_NOTICE];
  return {
    ...handOver(draft, page, { notices }),
    nextCursor: next && formatCursor(next),
    part: cursor.part,
    readsPlan,
  };
}

async function pageOfFiles(
  draft: Draft,
  code: SessionCode,
  wanted: readonly Wanted[],
  room: PageRoom,
): Promise<Serving> {
  // The cursor must fit beside the longest line.
  const cursorBytes = Math.min(MAX_CURSOR_BYTES, room.size.replyBytes - LEAST_FRAME_BYTES - MAX_LINE_BYTES);
  const longestCursor = Math.min(cursorBytes, byteLength(formatCursor({ walk: "file", wanted: [...wanted] })));
  const page = emptyPage({ ...room, bytes: room.bytes - longestCursor });
  const { listings, notServed, rest } = await serveRequested(code, page, wanted);
  const carried = takeBytes(rest, cursorBytes);
  if (carried.length < rest.length) {
    const message = `This range and the ${rest.length - carried.length - 1} after it did not fit: ask for them again.`;
    notServed.unshift({ path: clip(rest[carried.length].path, 200), error: "NO_ROOM", message });
  }
  return {
    ...handOver(draft, page, { notices: [DATA_NOTICE], listings }),
    nextCursor: carried.length > 0 ? formatCursor({ walk: "file", wanted: carried }) : undefined,
    notServed: notServed.length > 0 ? notServed : undefined,
  };
}

/** From here on, the code of the page counts as read. */
function handOver(
  draft: Draft,
  page: Page,
  { notices, listings = [] }: { notices: string[]; listings?: string[] },
): Pick<Serving, "files" | "text"> {
  const { session } = draft;
  if (page.served.length + listings.length === 0) return { files: [] };
  const { plan, settings } = session;
  const showsDiff = page.served.some(({ path, base }) => base || plan.files.get(path)?.change);
  const heading = (showsDiff ? [...notices, DIFF_NOTICE] : notices).join("\n");
  const text = [heading, ...page.excerpts, ...listings].filter(Boolean).join("\n\n");
  const joined = joinAdjacent(page.served);
  const places: Place[] = [];
  for (const { path, startLine, endLine, base } of joined) {
    const file = plan.files.get(path);
    if (!base) places.push({ path, startLine, endLine });
    else if (file) places.push(shifted({ path, startLine, endLine }, file.lines));
  }
  if (!session.ended && joined.length > 0) {
    draft.record({ type: "served", places, bytes: byteLength(text), reader: session.reader });
  }
  return { files: byFile(settings.listsUnits ? page.served : joined), text };
}
