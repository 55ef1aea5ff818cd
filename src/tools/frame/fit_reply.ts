// Holds every reply to what its client passes on.
import type { ReplySize } from "../../base/reply_size.ts";
import { byteLength } from "../../base/tokens.ts";
import { fit } from "./shrink.ts";
import type { Reply } from "./tool.ts";

/** Kept free for the protocol's own wrapping, which escapes every quote and line break. */
const ENVELOPE_SHARE = 0.11;
/** What the JSON takes once it is cut as far as it can be. */
const LEAST_JSON_BYTES = 1_500;
const CUT_NOTICE = "\n… The rest was cut, to fit this client.";

/** The text blocks of a reply, JSON first. Whatever counts as read is sized by its tool, and is never cut here. */
export function blocksOf({ json, texts = [], holdsPage }: Reply, size: ReplySize): string[] {
  if (holdsPage) {
    const left = size.maxPageBytes - byteLength(texts.join("\n\n"));
    return [fit(json, Math.min(size.replyBytes, left)), ...texts];
  }
  let bytesLeft = size.replyBytes - LEAST_JSON_BYTES;
  let linesLeft = size.maxLines;
  const blocks: string[] = [];
  for (const text of texts) {
    const block = cutText(text, bytesLeft, linesLeft);
    blocks.push(block);
    if (block !== text) break;
    bytesLeft -= byteLength(block);
    linesLeft -= block.split("\n").length;
  }
  const textBytes = byteLength(blocks.join(""));
  return [fit(json, size.replyBytes * (1 - ENVELOPE_SHARE) - textBytes), ...blocks];
}

/** Whole lines from the start of the text. */
export function cutText(text: string, maxBytes: number, maxLines: number): string {
  const lines = text.split("\n");
  if (byteLength(text) <= maxBytes && lines.length <= maxLines) return text;
  const kept: string[] = [];
  let room = maxBytes - byteLength(CUT_NOTICE);
  let openFence: string | undefined;
  for (const line of lines.slice(0, Math.max(0, maxLines - 2))) {
    const fence = /^`{3,}/.exec(line)?.[0];
    room -= byteLength(line) + 1;
    if (room <= (openFence ?? fence ?? "").length) break;
    kept.push(line);
    if (openFence === undefined) openFence = fence;
    else if (line === openFence) openFence = undefined;
  }
  if (openFence) kept.push(openFence);
  return kept.join("\n") + CUT_NOTICE;
}
