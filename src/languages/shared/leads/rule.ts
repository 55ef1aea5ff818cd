import type { SyntaxNode } from "../syntax/node.ts";
import type { LeadKind } from "./catalogue.ts";
import type { FileValues } from "./values.ts";

/**
 * A language's query finds sites, and its rules pick the leads among them. One match is one site, and the capture
 * that names its kind spans it:
 *
 * - `@call`: its values are the children of `@arguments`, or else whatever follows `@name`. Without `@name`, the
 *   text before the arguments is the name.
 * - `@assignment` to a variable or field, and `@option` (a pair, named argument or attribute): `@name`, `@value`.
 * - `@key`: a write through the computed key `@value` to the object `@name`.
 * - `@text`: a concatenation or a string with holes. `@regex`: a literal. Each is its own value.
 * - `@handler` of an error, with its body as `@value`.
 *
 * `@comment` marks text to overlook, and `@bound` the names that get values from elsewhere, such as parameters.
 */
export interface LeadSet {
  query: string;
  rules: readonly LeadRule[];
}

export const SITE_KINDS = ["call", "assignment", "option", "key", "text", "regex", "handler"] as const;
export type SiteKind = typeof SITE_KINDS[number];

export interface LeadSite {
  kind: SiteKind;
  node: SyntaxNode;
  /** Gives the line, which in a chain of calls is not that of `node`. */
  anchor: SyntaxNode;
  /** Its end, without quotes, and with `.` for `::`, `->` and `?.`. */
  name: string;
  readonly values: SyntaxNode[];
}

export type SiteTest = (site: LeadSite, file: FileValues) => boolean;

export interface LeadRule {
  lead: LeadKind;
  sites: readonly SiteKind[];
  name?: RegExp;
  /** All must hold. */
  tests: readonly SiteTest[];
}

export function onCall(lead: LeadKind, name: RegExp, ...tests: SiteTest[]): LeadRule {
  return { lead, sites: ["call"], name, tests };
}

export function onSetting(lead: LeadKind, name: RegExp, ...tests: SiteTest[]): LeadRule {
  return { lead, sites: ["assignment", "option"], name, tests };
}

export function onEvery(site: SiteKind, lead: LeadKind, ...tests: SiteTest[]): LeadRule {
  return { lead, sites: [site], tests };
}
