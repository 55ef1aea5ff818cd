import { remember } from "../base/collections.ts";
import type { Lead } from "../base/outline.ts";
import { findSecrets } from "../base/secrets.ts";
import type { Language } from "../languages/language.ts";
import { LEAD_KINDS, type LeadKind, TOP_WEIGHT } from "../languages/leads/catalogue.ts";
import { fromRequest } from "../languages/leads/predicates.ts";
import type { LeadRule, Site } from "../languages/leads/rule.ts";
import { sitesOf } from "../languages/leads/sites.ts";
import { LEAD_SETS } from "../languages/leads/table.ts";
import { Values } from "../languages/leads/values.ts";
import { lineOf, type Syntax, type SyntaxNode } from "../languages/syntax.ts";

/** Runs on a parser thread. The result is kept on disk, so it must quote no code. Sorted by line. */
export function findLeads(language: Language, syntax: Syntax): Lead[] {
  const { query, rules } = LEAD_SETS[language.id] ?? { rules: [] };
  const matches = query ? syntax.matches(query) : [];
  const code = blanked(syntax.text, matches.flatMap((match) => match.comment ?? []));
  const sites = sitesOf(matches, code).filter(({ node }) => code[node.startIndex] === syntax.text[node.startIndex]);
  const file = new Values(code, sites, matches.flatMap((match) => match.bound ?? []));
  return onePerLineAndRule([...ruleLeads(rules, sites, file), ...secretLeads(code, language)]);
}

/** Any text that changes when the language's rules do. It is part of the key of the leads on disk. */
export function leadsVersion(language: Language): string {
  const set = LEAD_SETS[language.id];
  return [JSON.stringify(LEAD_KINDS), set?.query, set?.rules.map(({ lead, name }) => `${lead} ${name}`)].join("\0");
}

function ruleLeads(rules: readonly LeadRule[], sites: readonly Site[], file: Values): Lead[] {
  const rulesByName = new Map<string, LeadRule[]>();
  const isRequested = fromRequest();
  return sites.flatMap((site) =>
    remember(rulesByName, `${site.kind} ${site.name}`, () => rules.filter((rule) => appliesTo(rule, site)))
      .filter((rule) => rule.tests.every((test) => test(site, file)))
      .map((rule) => leadOf(rule.lead, lineOfSite(site, file), site.kind !== "handler" && isRequested(site, file)))
  );
}

function appliesTo(rule: LeadRule, site: Site): boolean {
  return rule.sites.includes(site.kind) && (rule.name?.test(site.name) ?? true);
}

/** In a string of many lines, the place to look is where the first variable goes in. */
function lineOfSite(site: Site, file: Values): number {
  return lineOf(site.kind === "text" && site.name === "" ? file.holesOf(site.node)[0] : site.anchor);
}

function secretLeads(code: string, language: Language): Lead[] {
  let line = 1;
  let offset = 0;
  return findSecrets(code, `source${language.extensions[0]}`).map(({ start }) => {
    for (; offset < start; offset++) if (code[offset] === "\n") line++;
    return leadOf("secret", line, false);
  });
}

function leadOf(rule: LeadKind, line: number, isRequested: boolean): Lead {
  const { message, weight } = LEAD_KINDS[rule];
  if (!isRequested) return { line, rule, message, weight };
  return { line, rule, message: `${message} It may hold input from a request.`, weight: TOP_WEIGHT };
}

/** The heaviest of each, and of a secret that runs over several lines only the first. */
function onePerLineAndRule(leads: Lead[]): Lead[] {
  const seen = new Set<string>();
  return leads.sort((a, b) => a.line - b.line || b.weight - a.weight).filter(({ line, rule }) => {
    const isRepeat = seen.has(`${line} ${rule}`) || (rule === "secret" && seen.has(`${line - 1} ${rule}`));
    seen.add(`${line} ${rule}`);
    return !isRepeat;
  });
}

/** The text with spaces in place of these nodes, so that offsets and lines stay true. */
function blanked(text: string, nodes: SyntaxNode[]): string {
  let code = "";
  for (const { startIndex, endIndex } of nodes.sort((a, b) => a.startIndex - b.startIndex)) {
    code += text.slice(code.length, startIndex);
    code += text.slice(code.length, endIndex).replace(/[^\n]+/g, (line) => " ".repeat(line.length));
  }
  return code + text.slice(code.length);
}
