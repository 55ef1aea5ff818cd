import { isName, plainName, type Tokens } from "./tokens.ts";

/** One leaf of a `use` tree. */
export interface UseLeaf {
  /** Starts with "" for a leading `::`. */
  path: string[];
  /** The name that it binds, or "*". */
  name: string;
  line: number;
}

/** Longer paths and deeper trees than any real program's are cut short. */
export const MAX_PATH_SEGMENTS = 32;

/** Reads the tree that starts at `start`. `end` is the index of the first token after it. */
export function readUseTree(tokens: Tokens, start: number): { leaves: UseLeaf[]; end: number } {
  const leaves: UseLeaf[] = [];
  return { leaves, end: readBranch(tokens, start, [], 0, leaves) };
}

function readBranch(tokens: Tokens, start: number, prefix: string[], depth: number, leaves: UseLeaf[]): number {
  const path = [...prefix];
  let index = start;
  if (tokens.at(index) === "::") path.push((index++, ""));
  while (isName(tokens.at(index)) && path.length < MAX_PATH_SEGMENTS) {
    const segment = plainName(tokens.at(index++));
    if (segment !== "self" || path.length === 0) path.push(segment);
    if (tokens.at(index) === "::") {
      index++;
      continue;
    }
    const isRenamed = tokens.at(index) === "as";
    leaves.push({
      path,
      name: isRenamed ? plainName(tokens.at(index + 1)) : path.at(-1)!,
      line: tokens.lineAt(index - 1),
    });
    return isRenamed ? index + 2 : index;
  }
  if (tokens.at(index) === "*") leaves.push({ path, name: "*", line: tokens.lineAt(index) });
  if (tokens.at(index) !== "{") return index + 1;
  const end = tokens.endOf(index++);
  while (index < end && depth < MAX_PATH_SEGMENTS) {
    index = readBranch(tokens, index, path, depth + 1, leaves);
    while (index < end && tokens.at(index) !== ",") index = tokens.endOf(index) + 1;
    index++;
  }
  return end + 1;
}
