// Whether some content has the fix that a Critic accepted.
import { unnamed, withoutComments } from "../../code/shape/find_tokens.ts";
import type { Token } from "../../code/shape/token.ts";
import type { Recorded } from "../../debate/standing/records.ts";
import { GONE } from "../../plan/plan.ts";
import { hunksBetween } from "../../plan/hunks.ts";
import type { Version } from "../review.ts";
import type { CodeFinder } from "./code_finder.ts";
import { hashAt } from "./past_files.ts";

/** `rewritten`: the content has neither the code from before the fix nor that from after it. */
export type Presence = "applied" | "absent" | "rewritten";

/** Tokens on each side of an edit that have to be found with it. */
const CONTEXT_TOKENS = 5;

/** One file before the fix, after it, and in the content. */
type Stages = Record<"before" | "after" | "now", Token[]>;

/** `at` is when the finding was closed. A fix is absent if any of its edits is, and if it changed only layout. */
export async function presenceOfFix(finder: CodeFinder, { issue, session }: Recorded, at: string): Promise<Presence> {
  const files: Stages[] = [];
  for (const { path, hash } of issue.fix?.unfixed ?? []) {
    const copyOf = (hash?: string) => hash === GONE ? NO_FILE : hash && finder.copyIn(session.id, hash);
    const before = copyOf(hash);
    const after = copyOf(hashAt(session, path, at));
    // With a copy lost there is nothing to hold against the Critic's word.
    if (!before || !after) return "applied";
    files.push({
      before: await finder.tokensOf(path, before),
      after: await finder.tokensOf(path, after),
      now: await finder.tokensOf(path, finder.content.read(path) ?? NO_FILE),
    });
  }
  if (files.length === 0) return "applied";
  let edits = files.flatMap((stages) => editsOf(stages, (tokens) => withoutComments(tokens).map(spelled)));
  // A fix of a comment, or the use of another variable, shows only in the very words.
  if (edits.length === 0) {
    edits = files.flatMap((stages) => editsOf(stages, (tokens) => tokens.map(({ text }) => text)));
  }
  if (edits.length === 0 || edits.includes("absent")) return "absent";
  return edits.includes("applied") ? "applied" : "rewritten";
}

const NO_FILE: Version = { hash: GONE, lines: [] };

function spelled(token: Token): string {
  return `${token.closes} ${unnamed(token)}`;
}

function editsOf(stages: Stages, spell: (tokens: Token[]) => string[]): Presence[] {
  const before = spell(stages.before);
  const after = spell(stages.after);
  const now = joined(spell(stages.now));
  const isThere = (words: string[], start: number, count: number) => {
    if (words.length === 0) return stages.now.length === 0;
    const from = Math.max(0, start - 1 - CONTEXT_TOKENS);
    return now.includes(joined(words.slice(from, start - 1 + count + CONTEXT_TOKENS)));
  };
  return hunksBetween(before, after).map(({ oldStart, oldCount, newStart, newCount }) => {
    const hasOld = isThere(before, oldStart, oldCount);
    const hasNew = isThere(after, newStart, newCount);
    // At either end of a file, the longer side of an edit holds the shorter one.
    if (hasOld && hasNew) return newCount >= oldCount || now === joined(after) ? "applied" : "rewritten";
    if (hasNew) return "applied";
    return hasOld ? "absent" : "rewritten";
  });
}

function joined(words: readonly string[]): string {
  return `\0${words.join("\0")}\0`;
}
