import type { Match, SyntaxNode } from "../syntax/node.ts";
import { childrenOf } from "./nodes.ts";
import { type LeadSite, SITE_KINDS, type SiteKind } from "./rule.ts";
import { isFormatter } from "./values.ts";

/** Of a long chain of calls, only the end says what is called. */
const MAX_NAME_CHARS = 100;
const PLAIN_NAME = /^[\w.$]*$/;

/** The sites that a lead query found, outermost first. `code` has its comments blanked. */
export function sitesOf(matches: readonly Match[], code: string): LeadSite[] {
  const sites: LeadSite[] = [];
  const texts = new Set<number>();
  for (const match of matches) {
    const kind = SITE_KINDS.find((each) => match[each]);
    // A string matches once for each of its holes.
    if (!kind || (match.text && texts.has(match.text.id))) continue;
    if (match.text) texts.add(match.text.id);
    const site = new MatchedSite(kind, match, code);
    sites.push(site);
    if (kind === "call" && isFormatter(site)) sites.push(new MatchedSite("text", match, code));
  }
  return sites.sort((a, b) => a.node.startIndex - b.node.startIndex || b.node.endIndex - a.node.endIndex);
}

class MatchedSite implements LeadSite {
  readonly node: SyntaxNode;
  readonly anchor: SyntaxNode;
  readonly name: string;
  #values?: SyntaxNode[];

  constructor(readonly kind: SiteKind, private readonly match: Match, code: string) {
    this.node = match[kind] ?? match.call!;
    this.anchor = match.name ?? match.arguments ?? this.node;
    const start = (match.name ?? this.node).startIndex;
    const end = match.name?.endIndex ?? match.arguments?.startIndex ?? start;
    this.name = normalised(code.slice(Math.max(start, end - MAX_NAME_CHARS), end));
  }

  /** Lazy, since few sites have a name that any rule asks about. */
  get values(): SyntaxNode[] {
    return this.#values ??= valuesOf(this.match);
  }
}

function valuesOf(match: Match): SyntaxNode[] {
  if (match.arguments) return childrenOf(match.arguments);
  const only = match.value ?? match.text ?? match.regex;
  if (only) return [only];
  const { call, name } = match;
  return call && name ? childrenOf(call).filter((child) => child.startIndex >= name.endIndex) : [];
}

function normalised(name: string): string {
  if (PLAIN_NAME.test(name)) return name;
  return name.replace(/\s+/g, " ").replace(/ ?(?:[?&]?\.|::|\??->) ?/g, ".").replace(/["']|(?<=\w) ?\($/g, "").trim();
}
