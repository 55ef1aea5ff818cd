// The yardstick of startup.ts: the least that a server on this SDK can be.

import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import * as z from "zod";

const server = new McpServer({ name: "one-tool", version: "1.0.0" });
server.registerTool("echo", { inputSchema: { text: z.string() } }, ({ text }: { text: string }) => ({
  content: [{ type: "text" as const, text }],
}));
await server.connect(new StdioServerTransport());
