import { lineCount, type LineRange } from "../../base/range.ts";
import type { Use } from "../../code/names/uses.ts";
import { isCallable } from "../../code/syntax/declaration.ts";

/** A function of a head, a line or two and an end says more than its one line, for hardly more bytes. */
const TINY_FUNCTION_LINES = 4;
const MAX_CALL_LINES = 10;
const MAX_CHAIN_LINES = 3;

/** One line, or as many as it takes to see the receiver and the arguments of a call. */
export function linesOfUse({ line, endLine = line, within }: Use, lines: readonly string[]): LineRange {
  if (within && isCallable(within) && lineCount(within) <= TINY_FUNCTION_LINES) {
    return { startLine: within.startLine, endLine: within.endLine };
  }
  let startLine = line;
  while (line - startLine < MAX_CHAIN_LINES && startLine > 1 && /^\s*\??\.\w/.test(lines[startLine - 1] ?? "")) {
    startLine--;
  }
  return { startLine, endLine: Math.min(endLine, line + MAX_CALL_LINES - 1) };
}

export function describeUse({ role, within, certainty, name }: Use): string {
  const verbs: Partial<Record<Use["role"], string>> = {
    call: "calls",
    import: "imports",
    declaration: "also declares",
  };
  const host = within && within.name !== name && within.kind !== "test" ? `${within.name} ` : "";
  const doubts: Partial<Record<Use["certainty"], string>> = {
    possible: ", or a namesake",
    "by-name": ", found by name",
  };
  return `${host}${verbs[role] ?? "uses"} ${name}${doubts[certainty] ?? ""}`;
}

/** One use from each file before a second from any, so that a list which is cut still shows every kind of user. */
export function inTurns(uses: readonly Use[]): { use: Use; turn: number }[] {
  const byFile = [...Map.groupBy(uses, ({ path }) => path).values()];
  return byFile.flatMap((inFile) => inFile.map((use, turn) => ({ use, turn }))).sort((a, b) => a.turn - b.turn);
}
