import type * as z from "zod";
import { count, flag, text } from "../../base/fields.ts";
import type { Call } from "../../review/call.ts";

/** The frame passes on any shape. Each builder in `review/replies` names its own. */
export type ReplyJson = object;

/** `json` is the first block of the reply; code, diffs, briefs and reports follow as `texts`. */
export interface Reply {
  json: ReplyJson;
  texts?: string[];
  /** The texts hold code that now counts as read. They were sized to the client, and must arrive whole. */
  holdsPage?: boolean;
  /** Options that were understood and have no effect. */
  ignored?: string[];
}

export type Shape = Record<string, z.ZodType>;
export type Input<S extends Shape> = z.output<z.ZodObject<S>>;

export interface Declaration<S extends Shape> {
  name: string;
  description: string;
  input: S;
  /** Lists whose items stand or fall one by one. An item that does not fit arrives as `Malformed`. */
  itemwise?: readonly (keyof S & string)[];
  /** Inputs that are neither stored nor prose, and arrive with no secret masked. */
  verbatim?: readonly (keyof S & string)[];
  /** Sees the arguments as they were sent, and may refuse a key that would otherwise be ignored. */
  checkUnknownKeys?(args: Record<string, unknown>, knownKeys: readonly string[]): void;
}

export interface Tool extends Declaration<Shape> {
  /** What it does to the data directory: only `records` and `reads` lose nothing. No tool writes anywhere else. */
  effect: "reads" | "records" | "overwrites" | "deletes";
  run(input: Record<string, unknown>, call: Call): Promise<Reply>;
}

export function tool<S extends Shape>(
  declaration: Declaration<S> & Pick<Tool, "effect"> & { run(input: Input<S>, call: Call): Reply | Promise<Reply> },
): Tool {
  return { ...declaration, run: async (input, call) => await declaration.run(input as Input<S>, call) };
}

// The fields that many tools share.
export { count, flag, text };
export const workingDir = text.describe("Absolute path");
