// An unknown key is normally ignored. One that holds findings is not, since the round would then pass for a clean one.
import { isRecord } from "../../base/json.ts";
import { objectsIn } from "../../base/objects_in_text.ts";
import { Refusal } from "../../base/refusal.ts";
import { clip, oneLine } from "../../base/text.ts";
import { bare } from "./coerce.ts";

const SAYS_WHAT = ["summary", "title", "description", "message", "problem", "issue", "finding"];
const SAYS_WHERE = ["location", "evidence", "file", "path", "line", "category"];
/** The round's other lists, each with a key that its own items must have. */
const OTHER_LISTS = {
  verdicts: "issueId",
  responses: "issueId",
  cleanAreas: "reason",
  edgeCases: "scenario",
  answers: "answer",
};
/** Enough for a whole round that was wrapped in an object or two. */
const MAX_WRAPPINGS = 4;

export function refuseMisplacedFindings(args: Record<string, unknown>, knownKeys: readonly string[]): void {
  const unknown = Object.entries(args).filter(([key]) => !knownKeys.includes(key));
  for (const [key, value] of unknown) {
    const item = findingIn(value, MAX_WRAPPINGS);
    if (!item) continue;
    const misspelt = knownKeys.find((known) => bare(known) === bare(key));
    throw misplaced(`under ${oneLine(clip(key, 80))}`, misspelt ?? ("issueId" in item ? "verdicts" : "issuesRaised"));
  }
  for (const [list, ownKey] of Object.entries(OTHER_LISTS)) {
    const isFinding = (item: unknown) => isRecord(item) && !(ownKey in item) && "severity" in item && "summary" in item;
    if ([args[list]].flat().some(isFinding)) throw misplaced(`in ${list}`, "issuesRaised");
  }
  const loose = Object.fromEntries(unknown);
  if ("severity" in loose && isFindingLike(loose)) throw misplaced("among its own arguments", "issuesRaised");
}

function misplaced(where: string, rightKey: string): Refusal {
  return new Refusal("INVALID_INPUT", {
    problem: `The round has what looks like a finding ${where}, where it would be lost. It belongs in ${rightKey}.`,
    next: `Call elenchus_submit_round again with the whole round, and such items in the list ${rightKey}.`,
  });
}

function findingIn(value: unknown, depth: number): Record<string, unknown> | undefined {
  if (isRecord(value) && isFindingLike(value)) return value;
  if (depth === 0 || value === null) return undefined;
  if (typeof value === "string") return findingIn(objectsIn(value), depth);
  if (typeof value !== "object") return undefined;
  for (const inner of Object.values(value)) {
    const found = findingIn(inner, depth - 1);
    if (found) return found;
  }
}

function isFindingLike(record: Record<string, unknown>): boolean {
  const keys = Object.keys(record).filter((key) => record[key] !== null).map(bare);
  const hasAny = (names: readonly string[]) => names.some((name) => keys.includes(name));
  if (keys.includes("severity")) return hasAny(SAYS_WHAT) || hasAny(SAYS_WHERE);
  return hasAny(SAYS_WHAT) && hasAny(SAYS_WHERE);
}
