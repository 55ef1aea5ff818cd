// Grammars read `#if` only around whole declarations and statements, and lose their way at any other.

const DIRECTIVE = /^\s*#\s*(if|elif|elseif|else|endif)(?:n?def)?\b\s*([^/]*)/;
const NOT_CODE = /"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?|\/\/.*|^\s*(?:#|\/?\*).*/g;
const ENDS_ITEM = /[;{}\],:]/;

/** A run of lines, with a summary of the code that is kept of it. */
interface Branch {
  start: number;
  /** Brackets opened and not closed. */
  depth: number;
  /** The last character of code, or "" if there is none. */
  last: string;
}

interface Conditional {
  isNegated: boolean;
  branches: Branch[];
}

/** The conditional directive on a line of C, C# or Swift. `word` is "if" for `#ifdef` too. */
export function directiveIn(line: string): { word: string; condition: string } | undefined {
  const match = DIRECTIVE.exec(line);
  return match ? { word: match[1], condition: match[2] } : undefined;
}

/**
 * Turns conditional directives into comments, so that the code of every configuration is read. Branches that cannot
 * stand one after the other, such as two headers for one class, become comments too, except for the one that a build
 * without any symbols would most likely take. Comments, unlike blanks, still tell a changed file from the old one.
 */
export function flattenConditionals(text: string): string {
  if (!/#\s*if/.test(text)) return text;
  const lines = text.split("\n");
  /** How many dropped runs start at each line, less those that end before it. */
  const drops = new Array<number>(lines.length + 1).fill(0);
  const drop = (start: number, end: number) => (drops[start]++, drops[end]--);
  const open: Conditional[] = [{ isNegated: false, branches: [{ start: 0, depth: 0, last: "" }] }];
  const current = () => open.at(-1)!.branches.at(-1)!;
  for (const [index, line] of lines.entries()) {
    const directive = directiveIn(line);
    if (!directive) {
      append(current(), summaryOf(line));
      continue;
    }
    drop(index, index + 1);
    if (directive.word === "if") open.push({ isNegated: directive.condition.startsWith("!"), branches: [] });
    if (open.length === 1) continue;
    if (directive.word !== "endif") {
      open.at(-1)!.branches.push({ start: index, depth: 0, last: "" });
      continue;
    }
    const conditional = open.pop()!;
    const only = soleBranch(conditional, current().last);
    for (const [i, branch] of conditional.branches.entries()) {
      if (only && branch !== only) drop(branch.start, conditional.branches[i + 1]?.start ?? index);
      else append(current(), branch);
    }
  }
  let dropped = 0;
  const flattened: string[] = [];
  for (const [index, line] of lines.entries()) {
    dropped += drops[index];
    flattened.push(dropped > 0 ? `//${line}` : line);
  }
  return flattened.join("\n");
}

/** The one branch to keep, unless all can be. */
function soleBranch({ branches, isNegated }: Conditional, before: string): Branch | undefined {
  const isWhole = ({ depth, last }: Omit<Branch, "start">) => depth === 0 && (last === "" || ENDS_ITEM.test(last));
  const filled = branches.filter(({ last }) => last !== "");
  if (isWhole({ depth: 0, last: before }) && filled.every(isWhole)) return undefined;
  return isNegated ? filled[0] : filled.at(-1);
}

function summaryOf(line: string): Omit<Branch, "start"> {
  const code = line.replace(NOT_CODE, (found) => /^["']/.test(found) ? "_" : "").trimEnd();
  const count = (brackets: RegExp) => code.match(brackets)?.length ?? 0;
  return { depth: count(/[({[]/g) - count(/[)}\]]/g), last: code.slice(-1) };
}

function append(branch: Branch, { depth, last }: Omit<Branch, "start">): void {
  branch.depth += depth;
  branch.last = last || branch.last;
}
