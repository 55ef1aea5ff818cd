// @ts-types="@modelcontextprotocol/sdk/shared/transport"
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
// @ts-types="@modelcontextprotocol/sdk/types"
import { ErrorCode, type JSONRPCMessage, JSONRPCMessageSchema } from "@modelcontextprotocol/sdk/types.js";
import { MAX_MESSAGE_BYTES } from "../base/limits.ts";
import { problemWithParams } from "./request_params.ts";

const NEWLINE = 10;

/**
 * One JSON-RPC message a line, on stdin and stdout. Unlike the SDK's transport it bounds a message, answers one that
 * it cannot read, and says when stdin has closed.
 */
export class StdioTransport implements Transport {
  onmessage?: Transport["onmessage"];
  onclose?: () => void;
  #written: Promise<void> = Promise.resolve();
  readonly #unanswered = new Set<unknown>();

  start(): Promise<void> {
    return Promise.resolve();
  }

  /** Resolves when stdin closes. */
  async listen(): Promise<void> {
    const decoder = new TextDecoder();
    let line = "";
    let bytes = 0;
    for await (const chunk of Deno.stdin.readable) {
      for (let start = 0; start < chunk.length;) {
        const newline = chunk.indexOf(NEWLINE, start);
        const end = newline < 0 ? chunk.length : newline + 1;
        bytes += end - start;
        if (bytes <= MAX_MESSAGE_BYTES) line += decoder.decode(chunk.subarray(start, end), { stream: true });
        start = end;
        if (newline < 0) break;
        this.#receive(line + decoder.decode(), bytes > MAX_MESSAGE_BYTES);
        line = "";
        bytes = 0;
      }
    }
    this.#receive(line, bytes > MAX_MESSAGE_BYTES);
  }

  #receive(line: string, tooLong: boolean): void {
    if (line.trim() === "") return;
    if (tooLong) return this.#reject(line, ErrorCode.InvalidRequest, `A message may be ${MAX_MESSAGE_BYTES} bytes.`);
    let json: unknown;
    try {
      json = JSON.parse(line);
    } catch {
      return this.#reject(line, ErrorCode.ParseError, "The line is not JSON.");
    }
    const message = JSONRPCMessageSchema.safeParse(json);
    if (!message.success) {
      return this.#reject(line, ErrorCode.InvalidRequest, "The line is not a JSON-RPC 2.0 message.");
    }
    const { data } = message;
    if ("method" in data && "id" in data) {
      const problem = problemWithParams(data);
      if (problem) return this.#sendError(data.id, ErrorCode.InvalidParams, problem);
      this.#unanswered.add(data.id);
    }
    if ("method" in data && data.method === "notifications/cancelled") this.#unanswered.delete(data.params?.requestId);
    this.onmessage?.(data);
  }

  #reject(line: string, code: ErrorCode, message: string): void {
    const [, id] = /"id"\s*:\s*(\d{1,15}|"[\w.-]{1,100}")/.exec(line.slice(0, 200)) ?? [];
    this.#sendError(id ? JSON.parse(id) : undefined, code, message);
  }

  /** MCP forbids a null id, so an error that answers no known request has none. */
  #sendError(id: string | number | undefined, code: ErrorCode, message: string): void {
    this.send({ jsonrpc: "2.0", id, error: { code, message } });
  }

  /** Messages go out whole and in order. A closed stdout means that the client has gone, and stdin will follow. */
  send(message: JSONRPCMessage): Promise<void> {
    if (!("method" in message)) this.#unanswered.delete(message.id);
    const bytes = new TextEncoder().encode(`${JSON.stringify(message)}\n`);
    return this.#written = this.#written.then(async () => {
      for (let at = 0; at < bytes.length;) at += await Deno.stdout.write(bytes.subarray(at));
    }).catch(() => {});
  }

  /** Resolves once every request has its answer, or the time is up. */
  async answered(withinMs: number): Promise<void> {
    const deadline = performance.now() + withinMs;
    while (this.#unanswered.size > 0 && performance.now() < deadline) await new Promise((wake) => setTimeout(wake, 5));
  }

  async close(): Promise<void> {
    await this.#written;
    this.onclose?.();
  }
}
