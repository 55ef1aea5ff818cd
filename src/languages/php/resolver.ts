import { memoize } from "../../base/collections.ts";
import type { Link, Project, Resolver } from "../shared/language.ts";
import { folderOf, nameOf } from "../../base/relative_paths.ts";
import { closestTo } from "../shared/symbols/closest.ts";
import { unpackUses } from "../shared/symbols/first_uses.ts";
import { withoutRepeats } from "../shared/symbols/links.ts";
import { capturesOf, type Declarers, hasAnyWord, scanProject } from "../shared/symbols/text_scan.ts";
import { autoloader } from "./composer.ts";
import { type PhpFacts, shortNameOf } from "./facts.ts";
import { includeLinks } from "./includes.ts";

const NAMESPACE = /\bnamespace\s+(?=([\p{L}\p{N}_\\]+)\s*[;{])/giu;
const CLASS = /\b(?:class|interface|trait|enum)\s+(?=([\p{L}\p{N}_]+))/giu;
/** Methods nearly always have a modifier. */
const FUNCTION = /(?<!(?:public|protected|private|static) )\bfunction[\s&]+(?=([\p{L}\p{N}_]+))/giu;
const CONSTANT = /(?:\bconst\s+|,\s*)([A-Z][A-Z\d_]*)(?=\s*=[^=>])|\bdefine\s*\(\s*["'](?:\w*\\)*(\w+)["']/g;

export function phpResolver(project: Project<PhpFacts>): Resolver<PhpFacts> {
  const autoloaded = autoloader(project);
  const scan = memoize<void, Promise<Declarers>>(() => scanProject(project, declaredIn));
  const symbolsIn = memoize((facts: PhpFacts) => new Set(facts.declares.map((symbol) => symbol.toLowerCase())));

  /** PHP ignores the case of classes and functions. */
  const declarersOf = memoize(async (symbol: string): Promise<string[]> => {
    const declarers = await scan();
    const likely = [symbol, withAnyNamespace(symbol)].flatMap((key) => declarers.get(key) ?? []);
    if (likely.length === 0) return [];
    return [...await project.facts(likely)].filter(([, facts]) => symbolsIn(facts).has(symbol)).map(([path]) => path);
  });

  /** Composer's map settles a class without a look at any other file. */
  async function candidatesFor(symbol: string): Promise<string[]> {
    const mapped = symbol.startsWith("class:") ? autoloaded(fullNameOf(symbol)).map(({ path }) => path) : [];
    const present = [...new Set(mapped.filter(project.has))];
    return present.length > 0 ? present : await declarersOf(symbol.toLowerCase());
  }

  /** A package may share its prefix with others, so a class counts as missing only if its folder is here. */
  function isMissing(symbol: string): boolean {
    const places = symbol.startsWith("class:") ? autoloaded(fullNameOf(symbol)) : [];
    return !places.some(({ path }) => project.exists(path)) &&
      places.some(({ path, isExpected }) => isExpected && project.hasFolder(folderOf(path)));
  }

  async function linksTo(meanings: string[], from: string, line: number): Promise<Link[]> {
    for (const symbol of meanings) {
      const nearest = closestTo(from, await candidatesFor(symbol), (path) => path);
      if (nearest.length === 1) return [{ target: nearest[0], line }];
      if (nearest.length > 1 || isMissing(symbol)) return [{ unresolved: fullNameOf(symbol), line }];
    }
    return [];
  }

  return {
    async links(path, facts) {
      const own = symbolsIn(facts);
      const links = facts.includes.flatMap((include) => includeLinks(include, path, project));
      for (const { symbol, alias, line } of facts.imports) {
        // An import alone loads nothing, and may name a namespace, so only a use can be missing.
        const [link] = (await linksTo([symbol], path, line)).filter((link) => "target" in link);
        if (link) links.push(alias ? { ...link, bindings: [{ name: shortNameOf(symbol), local: alias }] } : link);
      }
      for (const [use, line] of unpackUses(facts.uses)) {
        const meanings = use.split("|");
        if (!own.has(meanings[0].toLowerCase())) links.push(...await linksTo(meanings, path, line));
      }
      return withoutRepeats(links);
    },

    async mayDependOn(targets) {
      const declared = [...(await project.facts(targets)).values()].flatMap((facts) => facts.declares.map(shortNameOf));
      const names = targets.map(nameOf);
      const stems = names.filter((name) => name.endsWith(".php")).map((name) => name.slice(0, -".php".length));
      const words = new Set([...declared, ...stems].map((word) => word.toLowerCase()));
      return (_path, text) => names.some((name) => text().includes(name)) || hasAnyWord(text().toLowerCase(), words);
    },
  };
}

function fullNameOf(symbol: string): string {
  return symbol.slice(symbol.indexOf(":") + 1);
}

function withAnyNamespace(symbol: string): string {
  return `${symbol.split(":", 1)[0]}:*${shortNameOf(symbol)}`;
}

/** What a file seems to declare, in lower case. Where the namespace is not plain to see, it is "*". */
function declaredIn(text: string): string[] {
  const namespaces = capturesOf(text, NAMESPACE);
  const isPlain = namespaces.length === 1 && /^(?:<\?php\s+)?namespace [^\s{;]+;/m.test(text);
  const prefix = isPlain ? `${namespaces[0]}\\` : "*";
  return [
    ...capturesOf(text, CLASS).map((name) => `class:${prefix}${name}`),
    ...capturesOf(text, FUNCTION).map((name) => `function:${prefix}${name}`),
    ...Array.from(text.matchAll(CONSTANT), ([, own, defined]) => own ? `const:${prefix}${own}` : `const:*${defined}`),
  ].map((symbol) => symbol.toLowerCase());
}
