// @ts-types="@modelcontextprotocol/sdk/server"
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
// @ts-types="@modelcontextprotocol/sdk/shared/protocol"
import type { RequestHandlerExtra } from "@modelcontextprotocol/sdk/shared/protocol.js";
// @ts-types="@modelcontextprotocol/sdk/types"
import * as protocol from "@modelcontextprotocol/sdk/types.js";
import { MAX_TEXT_BYTES } from "../base/limits.ts";
import { Refusal } from "../base/refusal.ts";
import { replySizeFor } from "../base/reply_size.ts";
import { byteLength } from "../base/tokens.ts";
import { VERSION } from "../base/version.ts";
import type { Work } from "../base/work.ts";
import { promptNamed, PROMPTS, SERVER_INSTRUCTIONS } from "../briefs/prompts.ts";
import { Costs } from "../review/costs.ts";
import type { Services } from "../review/services.ts";
import { StdioTransport } from "./stdio.ts";
import { Subscriptions } from "./subscriptions.ts";

type Extra = RequestHandlerExtra<protocol.ServerRequest, protocol.ServerNotification>;

/** How long calls in progress may take to finish once stdin has closed. */
const GRACE_MS = 2_000;
const PROGRESS_INTERVAL_MS = 250;
const RESOURCE_NOT_FOUND = -32002;

/** The SDK checks only a client's answers to forms with it, and none is sent. Its own is slow to set up. */
const NO_VALIDATOR = {
  getValidator(): never {
    throw new Error("Elenchus sends no forms.");
  },
};

// The tools are loaded on first use, so that `initialize` is answered without them.
const loadCalling = () => import("../tools/call_tool.ts");
const loadResources = () => import("../tools/resources.ts");

/** Serves MCP on stdio until stdin closes. */
export async function serve(services: Services, options: { toolset: "all" | "core" }): Promise<void> {
  const server = new Server({ name: "elenchus", version: VERSION }, {
    capabilities: { tools: {}, prompts: {}, resources: { subscribe: true, listChanged: true } },
    instructions: SERVER_INSTRUCTIONS,
    jsonSchemaValidator: NO_VALIDATOR,
  });
  const subscriptions = new Subscriptions(services, (uri) => void server.sendResourceUpdated({ uri }).catch(() => {}));
  const changed = (sessionId: string, kind: "created" | "updated") => {
    subscriptions.sessionChanged(sessionId);
    if (kind === "created") server.sendResourceListChanged().catch(() => {});
  };
  const costs = new Costs();
  const contextOf = (extra: Extra) => ({
    services,
    costs,
    changed,
    work: workOf(extra),
    size: replySizeFor(server.getClientVersion()),
  });

  server.setRequestHandler(protocol.ListToolsRequestSchema, async () => ({
    tools: (await loadCalling()).listTools(options.toolset, replySizeFor(server.getClientVersion())) as protocol.Tool[],
  }));
  server.setRequestHandler(protocol.CallToolRequestSchema, async ({ params }, extra) => {
    const { blocks, isError } = await (await loadCalling()).callTool(params.name, params.arguments, contextOf(extra));
    return { content: blocks.map((text) => ({ type: "text", text })), ...(isError ? { isError } : {}) };
  });
  servePrompts(server);
  server.setRequestHandler(protocol.ListResourceTemplatesRequestSchema, async () => ({
    resourceTemplates: (await loadResources()).RESOURCE_TEMPLATES,
  }));
  server.setRequestHandler(
    protocol.ListResourcesRequestSchema,
    ({ params }) => withResources((resources) => resources.listResources(services, params?.cursor)),
  );
  server.setRequestHandler(protocol.ReadResourceRequestSchema, async ({ params }, extra) => ({
    contents: [await withResources((resources) => resources.readResource(params.uri, contextOf(extra)))],
  }));
  server.setRequestHandler(protocol.SubscribeRequestSchema, async ({ params }) => {
    await withResources((resources) => subscriptions.add(params.uri, resources));
    return {};
  });
  server.setRequestHandler(protocol.UnsubscribeRequestSchema, ({ params }) => {
    subscriptions.remove(params.uri);
    return {};
  });

  const transport = new StdioTransport();
  await server.connect(transport);
  await transport.listen();
  await transport.answered(GRACE_MS);
  subscriptions.close();
  await server.close();
}

function servePrompts(server: Server): void {
  server.setRequestHandler(protocol.ListPromptsRequestSchema, () => ({
    prompts: PROMPTS.map((prompt) => ({
      name: prompt.name,
      description: prompt.description,
      arguments: Object.entries(prompt.arguments).map(([name, description]) => ({
        name,
        description,
        required: false,
      })),
    })),
  }));
  server.setRequestHandler(protocol.GetPromptRequestSchema, ({ params }) => {
    const prompt = promptNamed(params.name);
    if (!prompt) {
      const known = PROMPTS.map(({ name }) => name).join(", ");
      throw new protocol.McpError(protocol.ErrorCode.InvalidParams, `There is no such prompt. Use one of: ${known}.`);
    }
    const content = { type: "text", text: prompt.text(params.arguments ?? {}) } as const;
    if (byteLength(content.text) > MAX_TEXT_BYTES) {
      const problem =
        `With these arguments the prompt passes ${MAX_TEXT_BYTES} bytes. Put long requirements in REVIEW.md.`;
      throw new protocol.McpError(protocol.ErrorCode.InvalidParams, problem);
    }
    return { description: prompt.description, messages: [{ role: "user", content }] };
  });
}

/** A resource has no `isError`, so a refusal travels as a protocol error. */
async function withResources<T>(
  use: (resources: Awaited<ReturnType<typeof loadResources>>) => T | Promise<T>,
): Promise<T> {
  try {
    return await use(await loadResources());
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const code = error.code.endsWith("NOT_FOUND") ? RESOURCE_NOT_FOUND : protocol.ErrorCode.InvalidParams;
    throw new protocol.McpError(code, `${error.message} ${error.next}`, { error: error.code });
  }
}

function workOf({ signal, _meta, sendNotification }: Extra): Work {
  const progressToken = _meta?.progressToken;
  if (progressToken === undefined) return { signal };
  let sent = 0;
  let sentAt = -Infinity;
  return {
    signal,
    progress(done, total, message) {
      if (performance.now() - sentAt < PROGRESS_INTERVAL_MS) return;
      sentAt = performance.now();
      // A call has several phases, each counting from zero, and the protocol wants a number that only grows.
      const params = { progressToken, progress: ++sent, message: `${message}: ${done} of ${total}` };
      sendNotification({ method: "notifications/progress", params }).catch(() => {});
    },
  };
}
