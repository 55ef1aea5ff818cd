// How much of a reply a client passes on to its model. Past that, clients cut it or save it to a file.
import { MAX_REPLY_BYTES, MAX_TEXT_BYTES } from "./limits.ts";

export interface ReplySize {
  /** An ordinary reply, with all its blocks. */
  replyBytes: number;
  /** What a list, a brief or a report may take of that. */
  textBytes: number;
  /** A reply that holds a page of code. */
  pageBytes: number;
  /** The same, at the most that `maxTokens` can raise it to. */
  maxPageBytes: number;
  /** The client may count a text as JSON, in which a quote, a tab or a line break takes two bytes. */
  isEscaped: boolean;
  maxLines: number;
  /** The client passes on this much only from a tool that asks for it in `tools/list`. */
  askedChars?: number;
}

/** By `clientInfo.name`, each a little under the client's own limit. */
const CLIENT_LIMITS = new Map<string, { bytes: number; lines?: number }>([
  ["copilot-cli", { bytes: 19_500 }],
  ["codex-mcp-client", { bytes: 38_000 }],
  ["claude-code", { bytes: 49_000 }],
  ["opencode", { bytes: 50_000, lines: 1_950 }],
  ["gemini-cli-mcp-client", { bytes: 64_000 }],
]);

/**
 * Claude Code lets a tool raise its limit, and the version is the oldest that was seen to. Each call sends the whole
 * conversation again, so larger pages cost less; much larger ones would leave a small model no room to hand over parts.
 */
const RAISED_LIMIT = { name: "claude-code", since: "2.1.358", chars: 100_000, bytes: 99_000 };

/** An agent's shell tool commonly cuts output at 30,000 characters. */
export const SHELL_REPLY_SIZE: ReplySize = { ...sizeWithin(29_500), isEscaped: false };

export function replySizeFor({ name, version } = { name: "", version: "" }): ReplySize {
  const client = name.toLowerCase();
  if (client === RAISED_LIMIT.name && isSince(version, RAISED_LIMIT.since)) {
    return { ...sizeWithin(RAISED_LIMIT.bytes), askedChars: RAISED_LIMIT.chars };
  }
  const limit = CLIENT_LIMITS.get(client);
  if (limit) return sizeWithin(limit.bytes, limit.lines);
  return { ...sizeWithin(MAX_REPLY_BYTES), maxPageBytes: Infinity };
}

function isSince(version: string, oldest: string): boolean {
  const [parts, oldestParts] = [version, oldest].map((text) => text.split(".").map((part) => parseInt(part)));
  const differing = oldestParts.findIndex((part, index) => part !== parts[index]);
  return differing < 0 || parts[differing] > oldestParts[differing];
}

function sizeWithin(maxBytes: number, maxLines = Infinity): ReplySize {
  const replyBytes = Math.min(MAX_REPLY_BYTES, maxBytes);
  const textBytes = Math.floor(replyBytes * MAX_TEXT_BYTES / MAX_REPLY_BYTES);
  return { replyBytes, textBytes, pageBytes: maxBytes, maxPageBytes: maxBytes, isEscaped: true, maxLines };
}
