import { clip, fenced } from "../base/text.ts";
import { byteLength } from "../base/tokens.ts";

const MAX_QUOTED_BYTES = 1_500;

/** Somebody else's text, under a label and in a fence. */
export function quoted(label: string, text: string, maxBytes = MAX_QUOTED_BYTES): string {
  return `${label}\n${fenced(clipBytes(text, maxBytes))}`;
}

/** Text outside ASCII takes up to three bytes a character, and the budget of a reply is in bytes. */
function clipBytes(text: string, maxBytes: number): string {
  const start = text.slice(0, maxBytes);
  return clip(text, Math.floor(maxBytes * start.length / Math.max(1, byteLength(start))) || maxBytes);
}
