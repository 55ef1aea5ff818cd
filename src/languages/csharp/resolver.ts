import { memoize } from "../../base/collections.ts";
import type { Link, Project, Resolver } from "../shared/language.ts";
import { unpackUses } from "../shared/symbols/first_uses.ts";
import { withoutRepeats } from "../shared/symbols/links.ts";
import type { ImportFacts, ScopeFacts } from "../shared/symbols/scopes.ts";
import { hasAnyWord, scanProject } from "../shared/symbols/text_scan.ts";
import { linksAlong, type SymbolScope } from "../shared/symbols/type_table.ts";
import { ATTRIBUTE, EXTENSION, GLOBAL } from "./facts.ts";
import { Lookup } from "./lookup.ts";
import { declaredIn, withoutArity } from "./namespaces.ts";

const ATTRIBUTE_SUFFIX = "Attribute";
/** Methods of the base library and LINQ. A project's extension of that name is seldom what a call means. */
const LIBRARY_METHODS: ReadonlySet<string> = new Set(
  `Add AddRange Aggregate All Any Append AsEnumerable AsSpan Average Cancel Cast Clear Clone Close CompareTo Concat
  ConfigureAwait Contains ContainsKey ContinueWith CopyTo Count Create DefaultIfEmpty Dispose Distinct ElementAt
  EndsWith Equals Except Find First FirstOrDefault ForEach Format Get GetAwaiter GetEnumerator GetHashCode GetType
  GetValue GetValueOrDefault GroupBy IndexOf Insert Intersect Invoke IsNullOrEmpty IsNullOrWhiteSpace Join Last
  LastOrDefault Max Min OfType OrderBy OrderByDescending Parse Prepend Read Remove Repeat Replace Reverse Select
  SelectMany SequenceEqual Set Single SingleOrDefault Skip SkipWhile Slice Sort Split Start StartsWith Substring Sum
  Take TakeWhile ThenBy ToArray ToDictionary ToHashSet ToList ToLookup ToString Trim TryAdd TryGetValue TryParse
  Union Wait Where Write WriteLine Zip`.split(/\s+/),
);

export function csharpResolver(project: Project<ScopeFacts[]>): Resolver<ScopeFacts[]> {
  const openLookup = memoize<void, Promise<Lookup>>(async () =>
    new Lookup(project, await scanProject(project, declaredIn))
  );
  return {
    async links(path, facts) {
      const lookup = await openLookup();
      const scopes = lookup.table.scopesOf(path, facts);
      return withoutRepeats(await lookup.table.lazy.settle(() => scopes.flatMap((scope) => linksIn(scope, lookup))));
    },

    async mayDependOn(targets) {
      const types = [...(await project.facts(targets)).values()].flat().filter(({ isType }) => isType);
      if (types.length === 0) return () => false;
      const { table, namespaces } = await openLookup();
      const usings = await table.lazy.settle(() => namespaces.allGlobalUsings());
      const words = new Set([...types.flatMap(wordsFor), ...usings.flatMap(({ alias }) => alias ?? [])]);
      return (_path, text) => hasAnyWord(text(), words);
    },
  };
}

function wordsFor({ name, values }: ScopeFacts): string[] {
  const plain = withoutArity(name);
  return [plain, plain.replace(/Attribute$/, ""), ...values];
}

function linksIn(scope: SymbolScope, lookup: Lookup): Link[] {
  const { imports, types, expressions } = scope.facts;
  return [
    ...imports.flatMap((using) => usingLinks(using, scope, lookup)),
    ...unpackUses(types).flatMap(([name, line]) =>
      name.startsWith(ATTRIBUTE)
        ? attributeLinks(name.slice(ATTRIBUTE.length), line, scope, lookup)
        : nameLinks(name, line, scope, lookup, false)
    ),
    ...unpackUses(expressions).flatMap(([name, line]) =>
      name.startsWith(EXTENSION)
        ? extensionLinks(name, line, scope, lookup)
        : nameLinks(name, line, scope, lookup, true)
    ),
  ];
}

/** A name that the target does not declare, as an alias is, needs a binding for its uses to be found. */
function nameLinks(name: string, line: number, scope: SymbolScope, lookup: Lookup, isExpression: boolean): Link[] {
  const trail = lookup.resolve(name, scope, isExpression);
  const links = linksAlong(trail, name.replace(/`\d+|\.$/g, ""), line);
  const segments = name.replace(GLOBAL, "").split(".");
  const named = trail.start;
  if (!named || segments.includes(named.facts.name)) return links;
  const bindings = [{ name: withoutArity(named.facts.name), local: segments[0] }];
  return [...links, ...links.flatMap((link) => "target" in link ? [{ ...link, bindings }] : [])];
}

function usingLinks(using: ImportFacts, scope: SymbolScope, lookup: Lookup): Link[] {
  return using.kind === "wildcard" ? [] : linksAlong(lookup.resolveUsing(using, scope), using.name, using.line);
}

function attributeLinks(name: string, line: number, scope: SymbolScope, lookup: Lookup): Link[] {
  const trail = lookup.resolve(name.replace(/(`\d+)?$/, `${ATTRIBUTE_SUFFIX}$1`), scope, false);
  if (!trail.type) return nameLinks(name, line, scope, lookup, false);
  const local = withoutArity(name);
  const bindings = [{ name: withoutArity(trail.type.facts.name), local }];
  return [...linksAlong(trail, name, line), { target: trail.type.path, line, bindings }];
}

/** The type of the receiver is not known, so a call counts only where one class in reach has such a method. */
function extensionLinks(method: string, line: number, scope: SymbolScope, lookup: Lookup): Link[] {
  if (LIBRARY_METHODS.has(method.slice(EXTENSION.length))) return [];
  const classes = lookup.extensionsFor(method, scope);
  return new Set(classes.map(({ fullName }) => fullName)).size === 1
    ? classes.map(({ path }) => ({ target: path, line }))
    : [];
}
