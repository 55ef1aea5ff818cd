// Writes a page of the manual while it drives the real server, so that every request and reply on it is true.
import assert from "node:assert/strict";
import { fenced } from "../../src/base/text.ts";
import { elenchus } from "../../tests/support/cli.ts";
import type { startServer } from "../../tests/support/client.ts";

type Server = Awaited<ReturnType<typeof startServer>>;
type Json = Record<string, unknown>;

/** What the page shows of a call. */
export interface Shown {
  /** Keys of the reply's JSON. `a.b` reaches into an object, or into each item of a list. */
  keys?: string[];
  /** The part of the text that follows the JSON. */
  text?: RegExp;
  /** The page says that this call is refused. */
  refused?: boolean;
}

const WIDTH = 140;

export class Transcript {
  private readonly blocks: string[] = [];
  /** What differs from run to run, and what the page prints in its place. */
  private readonly standIns = new Map<string, string>();

  constructor(private readonly server: Server, private readonly folder: string) {
    this.standIns.set(folder, "/srv/shop");
  }

  say(markdown: string): void {
    this.blocks.push(markdown);
  }

  show(code: string, language: string): void {
    this.blocks.push(fenced(code.trimEnd(), language));
  }

  standIn(actual: string, printed: string): void {
    this.standIns.set(actual, printed);
  }

  /** Makes the call and prints it. Fails if the reply lacks a part that the page is to show. */
  async call(tool: string, input: Json, { keys = [], text, refused = false }: Shown): Promise<Json> {
    const reply = await this.server.send(tool, input);
    assert.equal(reply.isError, refused, `${tool} replied ${JSON.stringify(reply.json)}`);
    const parts = [`// Call elenchus_${tool}`, this.printed(input)];
    if (keys.length > 0) parts.push(refused ? "// Refusal" : "// Reply", this.printed(pick(reply.json, keys)));
    this.show(parts.join("\n"), "json5");
    if (text) this.show(partOf(reply.text, text), "text");
    return reply.json;
  }

  /** Makes a call that would teach the reader nothing new. */
  async callUnprinted(tool: string, input: Json): Promise<void> {
    await this.server.call(tool, input);
  }

  /** Runs a command in the project, and prints it with the part of its output that `shown` matches. */
  async command(words: string[], exitCode: number, shown = /.+/s): Promise<void> {
    const options: object = { cwd: this.folder, env: { ELENCHUS_DATA_DIR: this.server.dataDir, NO_COLOR: "1" } };
    const { code, stdout, stderr } = await elenchus(words, options);
    assert.equal(code, exitCode, stdout + stderr);
    this.show(`$ elenchus ${words.join(" ")}\n${partOf(stdout, shown)}`, "console");
  }

  page(): string {
    return this.withStandIns(`${this.blocks.join("\n\n")}\n`);
  }

  /** The stand-ins go in first, so that the length of a temporary path cannot change the layout. */
  private printed(value: unknown): string {
    return compactJson(JSON.parse(this.withStandIns(JSON.stringify(value))));
  }

  private withStandIns(text: string): string {
    for (const [actual, printed] of this.standIns) text = text.replaceAll(actual, printed);
    return text;
  }
}

function partOf(text: string, pattern: RegExp): string {
  const match = pattern.exec(text);
  assert.ok(match, `${pattern} matches nothing in:\n${text}`);
  return match[0];
}

function pick(value: unknown, paths: readonly string[]): unknown {
  if (Array.isArray(value)) return value.map((item) => pick(item, paths));
  const picked: Json = {};
  for (const path of paths) {
    const [key] = path.split(".");
    const inner = (value as Json)[key];
    assert.notEqual(inner, undefined, `There is no ${key} in ${JSON.stringify(value)}`);
    const below = paths.filter((other) => other.startsWith(`${key}.`)).map((other) => other.slice(key.length + 1));
    picked[key] = below.length > 0 ? pick(inner, below) : inner;
  }
  return picked;
}

/** JSON in which whatever fits on one line stays on one. */
function compactJson(value: unknown, indent = ""): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const deeper = `${indent}  `;
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  const members = Object.entries(value).map(([key, member]) => {
    const label = Array.isArray(value) ? "" : `"${key}": `;
    return label + compactJson(member, deeper);
  });
  const flat = open + members.join(", ") + close;
  if (indent.length + flat.length <= WIDTH && !flat.includes("\n")) return flat;
  return `${open}\n${deeper}${members.join(`,\n${deeper}`)}\n${indent}${close}`;
}
