import type { SyntaxNode } from "../syntax/node.ts";
import type { LeadSite, SiteTest } from "./rule.ts";
import type { FileValues } from "./values.ts";

/** How the common web frameworks, and the browser, spell input from outside. */
const REQUEST = new RegExp(
  [
    /\b(?:req|[Rr]equest|ctx)\.(?:url|originalUrl|path|query|params?|body|headers|cookies|args|form|values|data)\b/,
    /\b[Rr]equest\.(?:GET|POST|Query|Form|Params|Headers)|\br\.(?:URL|Form|PostForm|Header)\b|\.FormValue\(/,
    /\$_(?:GET|POST|REQUEST|COOKIE|FILES)\b|\bparams\[|\.get(?:Parameter|Header|QueryString|PathInfo)\(/,
    /\blocation\.(?:hash|search|href)\b|\bdocument\.(?:URL|referrer)\b|\bsearchParams\.get\(/,
  ].map((pattern) => pattern.source).join("|"),
);

/** The value at `index`, or with no index all of them. */
function chosen(site: LeadSite, index?: number): SyntaxNode[] {
  return index === undefined ? site.values : site.values.slice(index, index + 1);
}

export function variable(index?: number): SiteTest {
  return (site, file) => chosen(site, index).some((value) => file.isVariable(value));
}

export function built(index?: number): SiteTest {
  return (site, file) => chosen(site, index).some((value) => file.isBuilt(value));
}

export function flowsFrom(origin: RegExp, index?: number): SiteTest {
  return (site, file) => chosen(site, index).some((value) => file.flowsFrom(file.text(value), origin));
}

export function fromRequest(index?: number): SiteTest {
  return (site, file) =>
    chosen(site, index).some((value) => file.flowsFrom(file.text(value), REQUEST) && file.isVariable(value));
}

/** For calls so common that a plain variable says nothing. */
export function builtOrRequested(index?: number): SiteTest {
  return either(built(index), fromRequest(index));
}

/** Tests the source of a value. */
export function valueMatches(pattern: RegExp, index?: number): SiteTest {
  return (site, file) => chosen(site, index).some((each) => pattern.test(file.text(each)));
}

/** Tests the source of the whole site. */
export function siteMatches(pattern: RegExp): SiteTest {
  return (site, file) => pattern.test(file.text(site.node));
}

/** Tests where the called function, or the object written to, came from. */
export function nameFlowsFrom(origin: RegExp): SiteTest {
  return (site, file) => file.flowsFrom(site.name, origin);
}

export function template(pattern: RegExp): SiteTest {
  return (site, file) => pattern.test(file.template(site.node) ?? "");
}

export function arity(count: number): SiteTest {
  return (site) => site.values.length === count;
}

export function either(...tests: SiteTest[]): SiteTest {
  return (site, file) => tests.some((test) => test(site, file));
}

export function not(test: SiteTest): SiteTest {
  return (site, file) => !test(site, file);
}

export const isSwitchedOff: SiteTest = valueMatches(/^["'$]?(?:false|0)["']?$/i);
export const isSwitchedOn: SiteTest = valueMatches(/^["'$]?(?:true|1)["']?$/i);

/** A body that does nothing, or a function with such a body. */
export function doesNothing(site: LeadSite, file: FileValues): boolean {
  const words = site.values.map((body) => file.text(body).replace(/[\s{};]/g, "")).join("");
  return /^(?:|pass|\.\.\.|nil|\(\)|noop|function\w*\(\w*\)|\(?\w*\)?=>(?:null|undefined)?)$/.test(words);
}
