import { remember } from "../../base/collections.ts";
import { MAX_SYNTAX_DEPTH } from "../../base/limits.ts";
import type { Lead } from "../../base/outline.ts";
import { COMMON_RULES } from "../../languages/shared/leads/common.ts";
import { findSecrets } from "../../secrets/mask.ts";
import type { Language } from "../../languages/shared/language.ts";
import {
  COMES_IN_RUNS,
  LEAD_KINDS,
  type LeadKind,
  RUN_LINES,
  TOP_WEIGHT,
} from "../../languages/shared/leads/catalogue.ts";
import { fromRequest } from "../../languages/shared/leads/predicates.ts";
import type { LeadRule, LeadSet, LeadSite } from "../../languages/shared/leads/rule.ts";
import { sitesOf } from "../../languages/shared/leads/sites.ts";
import { FileValues } from "../../languages/shared/leads/values.ts";
import { lineOf, type Syntax, type SyntaxNode } from "../../languages/shared/syntax/node.ts";
import { blank } from "../../base/text.ts";

async function leadSetOf(language: Language): Promise<LeadSet> {
  const { query = "", rules = [] } = await language.leads?.() ?? {};
  return { query, rules: [...COMMON_RULES, ...rules] };
}

/** Loads the language's rules, on a parser thread. */
export async function leadFinder(language: Language): Promise<(syntax: Syntax) => Lead[]> {
  const set = await leadSetOf(language);
  return (syntax) => findLeads(language, set, syntax);
}

/** The result is kept on disk, so it must quote no code. Sorted by line. */
function findLeads(language: Language, { query, rules }: LeadSet, syntax: Syntax): Lead[] {
  const matches = query ? syntax.matches(query, MAX_SYNTAX_DEPTH) : [];
  const code = blanked(syntax.text, matches.flatMap((match) => match.comment ?? []));
  const sites = sitesOf(matches, code).filter(({ node }) => code[node.startIndex] === syntax.text[node.startIndex]);
  const file = new FileValues(code, sites, matches.flatMap((match) => match.bound ?? []));
  return withoutRepeats([...ruleLeads(rules, sites, file), ...secretLeads(code, language)]);
}

/** Any text that changes when the language's rules do. It is part of the key of the leads on disk. */
export async function leadsVersion(language: Language): Promise<string> {
  const { query, rules } = await leadSetOf(language);
  return [JSON.stringify(LEAD_KINDS), query, rules.map(({ lead, name }) => `${lead} ${name}`)].join("\0");
}

function ruleLeads(rules: readonly LeadRule[], sites: readonly LeadSite[], file: FileValues): Lead[] {
  const rulesByName = new Map<string, LeadRule[]>();
  const isRequested = fromRequest();
  return sites.flatMap((site) =>
    remember(rulesByName, `${site.kind} ${site.name}`, () => rules.filter((rule) => appliesTo(rule, site)))
      .filter((rule) => rule.tests.every((test) => test(site, file)))
      .map((rule) => leadOf(rule.lead, lineOfSite(site, file), site.kind !== "handler" && isRequested(site, file)))
  );
}

function appliesTo(rule: LeadRule, site: LeadSite): boolean {
  return rule.sites.includes(site.kind) && (rule.name?.test(site.name) ?? true);
}

/** In a string of many lines, the place to look is where the first variable goes in. */
function lineOfSite(site: LeadSite, file: FileValues): number {
  return lineOf(site.kind === "text" && site.name === "" ? file.holesOf(site.node)[0] : site.anchor);
}

function secretLeads(code: string, language: Language): Lead[] {
  let line = 1;
  let offset = 0;
  // A key of many lines is found line by line, and is one lead.
  return findSecrets(code, `source${language.extensions[0]}`).map(({ start, kind }) => {
    for (; offset < start; offset++) if (code[offset] === "\n") line++;
    return { line, kind };
  }).filter(({ line, kind }, i, found) => !(kind === "private-key" && found[i - 1]?.line === line - 1))
    .map(({ line }) => leadOf("secret", line, false));
}

function leadOf(rule: LeadKind, line: number, isRequested: boolean): Lead {
  const { message, weight } = LEAD_KINDS[rule];
  if (!isRequested) return { line, rule, message, weight };
  return { line, rule, message: `${message} It may hold input from a request.`, weight: TOP_WEIGHT };
}

/** Keeps one lead of a rule on a line, and of the rules that come in runs one for a few lines. */
function withoutRepeats(leads: Lead[]): Lead[] {
  const lastKept = new Map<string, Lead>();
  return leads.sort((a, b) => a.line - b.line || b.weight - a.weight).filter((lead) => {
    const last = lastKept.get(lead.rule);
    const reach = COMES_IN_RUNS.has(lead.rule) ? RUN_LINES : 0;
    if (last && lead.line - last.line <= reach && lead.weight <= last.weight) return false;
    lastKept.set(lead.rule, lead);
    return true;
  });
}

/** The text with spaces in place of these nodes, so that offsets and lines stay true. */
function blanked(text: string, nodes: SyntaxNode[]): string {
  let code = "";
  for (const { startIndex, endIndex } of nodes.sort((a, b) => a.startIndex - b.startIndex)) {
    code += text.slice(code.length, startIndex);
    code += blank(text.slice(code.length, endIndex));
  }
  return code + text.slice(code.length);
}
