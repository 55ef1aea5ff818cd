import { remember } from "../../../base/collections.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { backtrackingOf, type Growth } from "./backtracking.ts";
import { childrenOf, roleOf, unwrapped } from "./nodes.ts";
import type { LeadSite } from "./rule.ts";

/** Stands for a variable part in `FileValues.template`. */
const HOLE = "\0";
/** No test reads more of one node, which keeps deeply nested code linear. */
const MAX_TEXT = 2_000;
/** Assignments and calls that are followed to learn whether a value is fixed. */
const MAX_HOPS = 8;
const MAX_PIECES = 100;

const FORMATTER = /(?:\bformat(?:ted)?|[sf]n?printf)!?$/i;
const SANITISER = /(?:(?<!un)(?:escape|quote|saniti[sz]e)\w*|(?:html|url)encode|encodeURIComponent|htmlspecialchars)$/i;
const TO_NUMBER = /\b(?:parseInt|intval|Number|int)$/;
const PATH_BUILDER = /(?:path|file|require)\.(?:join|resolve|dirname|normalize|abspath|expand_path|combine)$/i;
const BY_CONVENTION_CONSTANT = /^(?:[A-Z][A-Z\d_]+|__\w+|\$PSScriptRoot|\$true|\$false)$/;

/** What one file says of its own values. Names are followed across the file, whatever their scope. */
export class FileValues {
  private readonly calls = new Map<number, LeadSite>();
  private readonly texts = new Set<number>();
  private readonly assigned = new Map<string, SyntaxNode[]>();
  private readonly fixedNames = new Map<string, boolean>();
  private readonly builtNames = new Map<string, boolean>();
  private readonly holes = new Map<number, SyntaxNode[]>();
  private readonly partsOfText = new Set<number>();
  private readonly growths = new Map<string, Growth | undefined>();
  private readonly captures = new Map<RegExp, Set<string>>();
  private readonly carriers = new Map<RegExp, Set<string>>();

  /** `code` has its comments blanked. `bound` holds parameter lists and the like. */
  constructor(private readonly code: string, sites: readonly LeadSite[], bound: readonly SyntaxNode[]) {
    for (const site of sites) {
      if (site.kind === "call") this.calls.set(site.node.id, site);
      if (site.kind === "text") this.texts.add(site.node.id);
      if (site.kind !== "assignment" || /\.|\w\[/.test(site.name)) continue;
      for (const name of wordsOf(site.name)) remember(this.assigned, name, () => []).push(site.values[0]);
    }
    for (const node of bound) for (const name of wordsOf(this.text(node))) this.fixedNames.set(name, false);
  }

  text(node: SyntaxNode): string {
    return this.code.slice(node.startIndex, Math.min(node.endIndex, node.startIndex + MAX_TEXT));
  }

  /** Whether the value may differ between runs. One that was escaped counts as fixed. */
  isVariable(wrapped: SyntaxNode, hops = 0): boolean {
    if (hops > MAX_HOPS) return true;
    const node = unwrapped(wrapped);
    const role = roleOf(node);
    if (role === "name") return !this.isFixedName(this.text(node), hops);
    if (role === "string" || role === "sum") return this.holesOf(node, hops).length > 0;
    const call = this.calls.get(node.id);
    if (!call) return role !== "constant";
    if (!PATH_BUILDER.test(call.name)) return !SANITISER.test(call.name) && !TO_NUMBER.test(call.name);
    return call.values.some((value) => this.isVariable(value, hops + 1));
  }

  /** Whether the value is a string put together from variables, here or where it was assigned. */
  isBuilt(wrapped: SyntaxNode): boolean {
    const node = unwrapped(wrapped);
    if (roleOf(node) !== "name") return this.isBuiltHere(node);
    const wasBuilt = (name: string) => !!this.assigned.get(name)?.some((value) => this.isBuiltHere(unwrapped(value)));
    return remember(this.builtNames, bare(this.text(node)), wasBuilt);
  }

  /** Whether `origin` matches the text, or the value of a variable in it. */
  flowsFrom(text: string, origin: RegExp): boolean {
    if (origin.test(text)) return true;
    const carriers = this.carriers.get(origin) ?? this.findCarriers(origin);
    return carriers.size > 0 && wordsOf(text).some((word) => carriers.has(word));
  }

  /** What the first group of a global pattern captures anywhere in the file. */
  capturedBy(pattern: RegExp): Set<string> {
    return remember(this.captures, pattern, () => new Set([...this.code.matchAll(pattern)].map((match) => match[1])));
  }

  growthOf(source: string, flags: string): Growth | undefined {
    return remember(this.growths, `${flags}/${source}`, () => backtrackingOf(source, flags));
  }

  /** A built string's source with `HOLE` for each variable part; undefined inside a longer one, or if it is fixed. */
  template(node: SyntaxNode): string | undefined {
    if (this.partsOfText.has(node.id)) return undefined;
    if (this.calls.has(node.id)) return this.text(node).replace(/%[-\d.]{0,8}[a-z]|\{\w{0,40}\}/g, HOLE);
    const holes = this.holesOf(node);
    if (holes.length === 0) return undefined;
    const starts = [node.startIndex, ...holes.map((hole) => hole.endIndex)];
    return starts.map((start, i) => this.code.slice(start, holes[i]?.startIndex ?? node.endIndex)).join(HOLE);
  }

  /** The variable parts of a string or a concatenation, in order. */
  holesOf(text: SyntaxNode, hops = 0): SyntaxNode[] {
    return remember(this.holes, text.id, () => this.partsOf(text).filter((part) => this.isVariable(part, hops + 1)));
  }

  /** The source of each literal that goes into a string, if it is put together from a few literals alone. */
  literalsOf(value: SyntaxNode): string[] | undefined {
    const literals: string[] = [];
    const pending = [value];
    for (let steps = 0; pending.length > 0; steps++) {
      const node = unwrapped(pending.pop()!);
      if (steps > MAX_PIECES || node.endIndex - node.startIndex > MAX_TEXT) return undefined;
      const pieces = this.piecesOf(node);
      if (pieces) pending.push(...pieces.toReversed());
      else if (this.isVariable(node)) return undefined;
      else literals.push(this.text(node));
    }
    return literals;
  }

  /** Of a concatenation, of `[a, b].join(c)`, or of a variable that is assigned once. */
  private piecesOf(node: SyntaxNode): SyntaxNode[] | undefined {
    if (roleOf(node) === "sum" || /^(?:concatenated|chained)_string$/.test(node.type)) return childrenOf(node);
    const assigned = roleOf(node) === "name" ? this.assigned.get(bare(this.text(node))) : undefined;
    if (assigned?.length === 1) return assigned;
    const call = this.calls.get(node.id);
    const list = call?.name.endsWith("].join") && node.childForFieldName("function")?.childForFieldName("object");
    if (!call || !list || list.type !== "array") return undefined;
    return childrenOf(list).flatMap((item, i) => i === 0 ? [item] : [...call.values, item]);
  }

  private partsOf(text: SyntaxNode): SyntaxNode[] {
    const parts: SyntaxNode[] = [];
    const pending = childrenOf(text).reverse();
    for (let next = pending.pop(); next; next = pending.pop()) {
      const node = unwrapped(next);
      if (roleOf(node) === "string" || roleOf(node) === "sum") {
        this.partsOfText.add(node.id);
        for (const child of childrenOf(node).reverse()) pending.push(child);
      } else parts.push(next);
    }
    return parts;
  }

  private isBuiltHere(node: SyntaxNode): boolean {
    return this.texts.has(node.id) && (this.calls.has(node.id) || this.holesOf(node).length > 0);
  }

  private isFixedName(written: string, hops: number): boolean {
    if (BY_CONVENTION_CONSTANT.test(written)) return true;
    const name = bare(written);
    if (!this.fixedNames.has(name)) {
      this.fixedNames.set(name, false); // So that a name which depends on itself ends the search.
      this.fixedNames.set(name, !!this.assigned.get(name)?.every((value) => !this.isVariable(value, hops + 1)));
    }
    return this.fixedNames.get(name)!;
  }

  private findCarriers(origin: RegExp): Set<string> {
    const carriers = new Set<string>();
    this.carriers.set(origin, carriers);
    if (!origin.test(this.code)) return carriers;
    // The second pass catches names that are assigned above the value they take.
    for (const [name, values] of [...this.assigned, ...this.assigned]) {
      const data = values.filter((value) => roleOf(value) !== "constant");
      if (data.some((value) => this.flowsFrom(this.text(value), origin))) carriers.add(name);
    }
    return carriers;
  }
}

export function isFormatter(call: LeadSite): boolean {
  return FORMATTER.test(call.name);
}

/** `a` for `$a`, `${a}` and `@a`. */
function bare(name: string): string {
  return name.replace(/[$@{}]/g, "");
}

/** The variables that a text may name: its words, but for those after a dot. */
function wordsOf(text: string): string[] {
  return text.match(/(?<![\w.])[A-Za-z_]\w*/g) ?? [];
}
