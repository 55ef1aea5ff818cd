// One review or decision as a file of a key's ref: JSON, deflated, in base64. It is named by the hash of the JSON.
import { Buffer } from "node:buffer";
import { deflateSync } from "node:zlib";
import { hashOf } from "../base/hash.ts";
import { MAX_RECORD_BYTES } from "../base/limits.ts";
import { byteLength } from "../base/tokens.ts";
import { inflate } from "../git/io/inflate.ts";
import type { Decision, ReviewEntry } from "../ledger/entries.ts";
import { DECISION, REVIEW } from "../ledger/shapes.ts";
import { damaged, parseJson, tooLarge } from "./faults.ts";

/** A command reads a few records, and compiling the shapes would take longer than checking those. */
const UNCOMPILED = { jitless: true };

export function encodeRecord(json: string): string {
  return `${deflateSync(json, { level: 9 }).toString("base64")}\n`;
}

export function parseReview(text: string, hash: string): ReviewEntry {
  const written = decodeRecord(text, hash);
  if (!REVIEW.safeParse(written, UNCOMPILED).success) throw damaged("is no review that this release can read");
  return written as ReviewEntry;
}

export function parseDecision(text: string, hash: string): Decision {
  const written = decodeRecord(text, hash);
  if (!DECISION.safeParse(written, UNCOMPILED).success) throw damaged("is no decision that this release can read");
  return written as Decision;
}

/** Why others could not read it. It would then close their gates, so it must not be shared. */
export function faultOf(json: string, kind: "review" | "decision"): string | undefined {
  if (byteLength(json) > MAX_RECORD_BYTES) return tooLarge(MAX_RECORD_BYTES).message;
  const [issue] = (kind === "review" ? REVIEW : DECISION).safeParse(JSON.parse(json)).error?.issues ?? [];
  return issue && `would be malformed at ${issue.path.join(".") || "its top"}`;
}

function decodeRecord(text: string, hash: string): unknown {
  const deflated = Buffer.from(text, "base64");
  // The decoder passes over what is not base64.
  const isWhole = `${deflated.toString("base64")}\n` === text;
  const bytes = isWhole ? inflate(deflated, { maxBytes: MAX_RECORD_BYTES, expectedBytes: 8 * text.length }) : "damaged";
  if (bytes === "too-large") throw tooLarge(MAX_RECORD_BYTES);
  if (bytes === "damaged" || hashOf(bytes) !== hash) throw damaged("is cut short or altered");
  return parseJson(new TextDecoder().decode(bytes));
}
