// Answers a request for a page: with outlines in the screen tier, and else with code.
import { Refusal } from "../../base/refusal.ts";
import { BYTES_PER_TOKEN } from "../../base/tokens.ts";
import type { Session } from "../../debate/state/session.ts";
import { filesWith, isPending } from "../../plan/plan.ts";
import { awaitingOutline } from "../../plan/tiers.ts";
import type { Call } from "../call.ts";
import type { Review } from "../review.ts";
import type { Reach } from "../units/catch_up.ts";
import { serveCode, type Serving } from "./serve_code.ts";
import { serveOutlines } from "./serve_outlines.ts";

interface PageRequest {
  cursor?: string;
  file?: string;
  lines?: string;
}

/** Once all is read, a file added since is the only thing left to find. */
export function reachOfPage({ plan }: Session): Reach {
  return filesWith(plan, isPending).length > 0 ? "plan" : "target";
}

export function pageBytesOf({ optimization, size }: Call, maxTokens = optimization.context.maxContextTokens): number {
  return Math.min(size.maxPageBytes, BYTES_PER_TOKEN * maxTokens);
}

export function servePage(review: Review, { cursor, file, lines }: PageRequest, maxBytes: number): Promise<Serving> {
  const { ended, plan } = review.session;
  if (lines && !file && !cursor) {
    throw new Refusal("INVALID_INPUT", {
      problem: "lines needs a file.",
      next: "Call elenchus_get_context with both.",
    });
  }
  if (!file && !ended && awaitingOutline(plan).length > 0) return serveOutlines(review, maxBytes);
  const request = { cursor: cursor === "outlines" ? undefined : cursor, file, lines: lines || undefined };
  return serveCode(review, request, maxBytes);
}
