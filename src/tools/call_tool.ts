import { isRecord } from "../base/json.ts";
import { Refusal } from "../base/refusal.ts";
import type { ReplySize } from "../base/reply_size.ts";
import { maskSecrets } from "../secrets/mask.ts";
import { clip, oneLine } from "../base/text.ts";
import { BEYOND_CORE, CORE_TOOLS, PAGE_TOOLS, TOOLS } from "./catalog.ts";
import { blocksOf } from "./frame/fit_reply.ts";
import { readInput } from "./frame/input.ts";
import { readOptimization } from "../review/optimization.ts";
import { listingOf, type ToolListing, withoutFields } from "./frame/schema.ts";
import { compress, fit } from "./frame/shrink.ts";
import type { Reply, Tool } from "./frame/tool.ts";
import type { Call } from "../review/call.ts";

/** The text blocks of a reply. The first is JSON. */
export interface Result {
  blocks: string[];
  isError: boolean;
}

const MAX_NOTE_BYTES = 1_000;

/** The core set only lists less. Every tool and option still works for a client that knows of it. */
export function listTools(toolset: "all" | "core", { askedChars }: Pick<ReplySize, "askedChars"> = {}): ToolListing[] {
  return (toolset === "all" ? TOOLS : CORE_TOOLS).map((tool) => {
    const listing = listingOf(tool);
    if (toolset === "core") listing.inputSchema = withoutFields(listing.inputSchema, BEYOND_CORE);
    if (askedChars && PAGE_TOOLS.includes(tool)) listing._meta = { "anthropic/maxResultSizeChars": askedChars };
    return listing;
  });
}

/** The one way in, for MCP and the shell alike. It throws only when the call was cancelled. */
export async function callTool(name: string, args: unknown, call: Call): Promise<Result> {
  const { sessionId, ...result } = await answer(name, args, call);
  call.costs?.count(sessionId, result.blocks);
  return result;
}

async function answer(name: string, args: unknown, call: Call): Promise<Result & { sessionId?: string }> {
  let ignoredOptions: string[] | undefined;
  let sessionId = sessionIdIn(args);
  try {
    const tool = findTool(name);
    const { input, ignored } = readInput(tool, args);
    // A misspelt key is often the cause of a refusal.
    if (ignored.length > 0) ignoredOptions = ignored;
    sessionId = sessionIdIn(input);
    const { compression } = readOptimization(call.services.store);
    const reply = await tool.run(input, call);
    const json = compress(reply.json, compression);
    const blocks = blocksOf(namingIgnored({ ...reply, json }, ignored), call.size);
    return { blocks, isError: false, sessionId: sessionId ?? sessionIdIn(reply.json) };
  } catch (error) {
    // An index may remember work that was cut short.
    if (call.work.signal?.aborted) call.services.recentIndex.clear();
    call.work.signal?.throwIfAborted();
    const { code, message, next, details } = error instanceof Refusal ? error : asRefusal(error);
    const json = { error: code, message: maskSecrets(clip(message, 4_000)), next, ...details, ignoredOptions };
    return { blocks: blocksOf({ json }, call.size), isError: true, sessionId };
  }
}

function sessionIdIn(value: unknown): string | undefined {
  return isRecord(value) && typeof value.sessionId === "string" ? value.sessionId : undefined;
}

function findTool(name: string): Tool {
  const tool = TOOLS.find((tool) => tool.name === name || tool.name === `elenchus_${name}`);
  if (tool) return tool;
  throw new Refusal("UNKNOWN_TOOL", {
    problem: `There is no tool ${oneLine(clip(name, 80))}.`,
    next: `Call one of: ${TOOLS.map(({ name }) => name).join(", ")}.`,
  });
}

/** A reply that is a list has no place for a key, so a block of JSON after it names them. */
function namingIgnored(reply: Reply, unknownKeys: string[]): Reply {
  const ignoredOptions = [...unknownKeys, ...reply.ignored ?? []];
  if (ignoredOptions.length === 0) return reply;
  if (!Array.isArray(reply.json)) return { ...reply, json: { ...reply.json, ignoredOptions } };
  return { ...reply, texts: [...reply.texts ?? [], fit({ ignoredOptions }, MAX_NOTE_BYTES)] };
}

function asRefusal(error: unknown): Refusal {
  console.error(maskSecrets(error instanceof Error ? error.stack ?? error.message : String(error)));
  return new Refusal("INTERNAL", {
    problem: `This is a fault in Elenchus, not in your call: ${error}`,
    next: "Try the call once more; if it fails again, report it with the trace on the server's stderr.",
  });
}
