import { nearNames } from "../../base/near_names.ts";
import type { Definition } from "../../base/outline.ts";
import { Refusal } from "../../base/refusal.ts";
import { isTestPath } from "../../base/file_kinds.ts";
import { clip, listSome, oneLine } from "../../base/text.ts";
import type { Work } from "../../base/work.ts";
import { dependentsByName, possibleCallers } from "./by_name.ts";
import type { Codebase } from "./codebase.ts";
import { declarationsCalled } from "./definitions.ts";
import { findUses, type Use, withoutGuesses } from "./uses.ts";
import type { Declaration } from "../syntax/declaration.ts";
import type { Linker } from "../graph/linker.ts";
import { judgeRisk, type Risk } from "../graph/risk_level.ts";

export interface Affected {
  path: string;
  depth: number;
  /** Where it uses the change, or imports the file through which the change reaches it. */
  line: number;
  /** One of the two files has no grammar, so only a word shows the use. */
  foundByName?: true;
}

export interface Ripple extends Risk {
  /** Nearest first. Tests are among them. */
  affected: Affected[];
  tests: string[];
  callSites: { path: string; line: number; name: string; foundByName?: true }[];
  maxDepth: number;
}

/** Rounds of "who calls that" inside the changed file. Past it, the whole file counts as changed. */
const MAX_CALL_CHAIN = 8;
/** With more dependents the risk is not LOW, so their own dependents without a grammar are not sought. */
const FEW_DEPENDENTS = 20;
const MAX_ECHO_CHARS = 200;

/** What a change to these files can break. */
export async function rippleOfFiles(code: Codebase, paths: readonly string[], maxDepth: number): Promise<Ripple> {
  const changed = paths.map((path) => ({ path, depth: 0, line: 1 }));
  const linked = await spread(code.linker, changed, maxDepth, code.work);
  const named = (await namingAny(code, changed, maxDepth)).filter(({ path }) => linked.get(path)?.depth !== 1);
  const reached = named.length > 0 ? await spread(code.linker, [...changed, ...named], maxDepth, code.work) : linked;
  return await summarise(code, paths, reached, maxDepth);
}

/** The files that are one step further than these, by name alone. */
async function namingAny(code: Codebase, files: readonly Affected[], maxDepth: number): Promise<Affected[]> {
  const naming: Affected[] = [];
  for (const { path: home, depth } of files.filter(({ depth }) => depth < maxDepth)) {
    for (const [path, line] of await dependentsByName(code, home)) {
      naming.push({ path, line, depth: depth + 1, foundByName: true });
    }
  }
  return naming;
}

/** What a change to one definition can break: its users, the users of its callers in the same file, and so on outwards. */
export async function rippleOfName(code: Codebase, path: string, name: string, maxDepth: number): Promise<Ripple> {
  const { linker, work } = code;
  const declarations = (await linker.analyser.get("symbols", [path], work)).get(path)?.declarations;
  const named = declarationsCalled(name, declarations ?? []);
  if (named.length === 0) throw unknownName(linker, path, name, declarations);
  const direct = await usesOfAll(code, path, named);
  const callSites = direct.filter(({ role }) => role !== "import")
    .map((use) => ({ path: use.path, line: use.line, name, ...labelOf(use) }));
  const uses = await withUsesOfCallers(code, path, named, direct);
  if (!uses) return { ...await rippleOfFiles(code, [path], maxDepth), callSites };
  const outside = uses.filter((use) => use.path !== path && use.depth <= maxDepth);
  // A barrel is affected, but its importers only if they use the name, and those are among the users already.
  const affectedBy = (use: Use): Affected => ({ path: use.path, depth: use.depth, line: use.line, ...labelOf(use) });
  const users = outside.filter(({ role }) => role !== "import").map(affectedBy);
  const reached = await spread(linker, users, maxDepth, work, [path]);
  for (const use of outside) if (!reached.has(use.path)) reached.set(use.path, affectedBy(use));
  const doubtful = possibleCallers(code, named[0].name).filter((other) => other !== path);
  return { ...await summarise(code, [path], reached, maxDepth, doubtful), callSites };
}

function labelOf({ certainty }: Use): { foundByName?: true } {
  return certainty === "by-name" ? { foundByName: true } : {};
}

/** By path and line. Overloads share their uses. */
async function usesOfAll(code: Codebase, path: string, declarations: readonly Declaration[]): Promise<Use[]> {
  const found = await findUses(code, declarations.map((declaration) => ({ path, declaration })));
  const uses = found.flatMap(({ uses }) => withoutGuesses(uses)).filter(({ role }) => role !== "declaration");
  const byPlace = new Map(uses.map((use) => [`${use.path}\n${use.line}`, use]));
  return [...byPlace.values()].sort((a, b) => a.path === b.path ? a.line - b.line : a.path < b.path ? -1 : 1);
}

async function withUsesOfCallers(
  code: Codebase,
  path: string,
  changed: readonly Declaration[],
  direct: Use[],
): Promise<Use[] | undefined> {
  const traced = new Set(changed);
  let all = direct;
  for (let round = 0, latest = direct; round < MAX_CALL_CHAIN; round++) {
    const hosts = latest.filter((use) => use.path === path).map(({ within }) => within);
    // Code outside any definition runs when the file is loaded, and may hand the name to anyone.
    if (hosts.includes(undefined)) return undefined;
    const callers = [...new Set(hosts as Declaration[])].filter((caller) => !traced.has(caller));
    if (callers.length === 0) return all;
    for (const caller of callers) traced.add(caller);
    latest = await usesOfAll(code, path, callers);
    all = all.concat(latest);
  }
}

/** Breadth first over importers, from files that may lie at different depths. It never enters `barred`. */
async function spread(
  linker: Linker,
  starts: Affected[],
  maxDepth: number,
  work: Work,
  barred: string[] = [],
): Promise<Map<string, Affected>> {
  const reached = new Map<string, Affected>();
  const rings: Affected[][] = [];
  for (const start of starts) (rings[start.depth] ??= []).push(start);
  for (let depth = 0; depth < rings.length; depth++) {
    const ring: string[] = [];
    for (const affected of rings[depth] ?? []) {
      if (reached.has(affected.path) || barred.includes(affected.path)) continue;
      reached.set(affected.path, affected);
      ring.push(affected.path);
    }
    if (depth >= maxDepth) break;
    for (const links of (await linker.linksTo(ring, work)).values()) {
      for (const { importer, line } of links) {
        (rings[depth + 1] ??= []).push({ path: importer, depth: depth + 1, line });
      }
    }
  }
  return reached;
}

/** `doubtful` files are named in the caveat, and not counted. */
async function summarise(
  code: Codebase,
  changed: readonly string[],
  reached: Map<string, Affected>,
  limit: number,
  doubtful: string[] = [],
): Promise<Ripple> {
  const linked = [...reached.values()].filter(({ depth, foundByName }) => depth > 0 && !foundByName);
  for (const further of linked.length <= FEW_DEPENDENTS ? await namingAny(code, linked, limit) : []) {
    if (!reached.has(further.path) && !changed.includes(further.path)) reached.set(further.path, further);
  }
  const affected = [...reached.values()].filter(({ depth }) => depth > 0)
    .sort((a, b) => a.depth - b.depth || (a.path < b.path ? -1 : 1));
  const tests = [...changed, ...affected.map(({ path }) => path)].filter(isTestPath);
  const others = affected.filter(({ path }) => !isTestPath(path));
  const maxDepth = affected.at(-1)?.depth ?? 0;
  const byName = affected.filter(({ foundByName }) => foundByName).map(({ path }) => path);
  const risk = judgeRisk({
    total: others.length,
    direct: others.filter(({ depth }) => depth === 1).length,
    maxDepth,
    isCut: maxDepth === limit,
    tests: tests.length,
    unanalysed: [...code.linker.analyser.failures.keys()].sort(),
    foreign: changed.filter((path) => !code.languageOf(path)),
    foundByName: [...new Set([...byName, ...doubtful])],
  });
  return { affected, tests, callSites: [], maxDepth, ...risk };
}

export function unknownFile(linker: Linker, path: string): Refusal {
  const isFolder = path === "." || linker.tree.hasFolder(path);
  const similar = (isFolder ? linker.tree.filesIn(path) : nearNames(path, linker.tree.files)).map(oneLine);
  return new Refusal("FILE_NOT_FOUND", {
    problem: `${echo(path)} ${isFolder ? "is a folder, not a file" : "is not a file of the workspace"}.`,
    next: `Name a file by its path from the workspace's root${
      similar.length > 0 ? `, such as ${listSome(similar, 3)}` : ""
    }.`,
  });
}

function unknownName(linker: Linker, path: string, name: string, outline: Definition[] | undefined): Refusal {
  const names = [...new Set(outline?.map((definition) => definition.name))];
  const similar = nearNames(name, names);
  const why = linker.analyser.failures.get(path) ?? "it is not in a supported language";
  const choices = names.length > 0
    ? `Name one of its definitions (${listSome(similar.length > 0 ? similar : names)}), or leave`
    : "Leave";
  return new Refusal("FUNCTION_NOT_FOUND", {
    problem: outline
      ? `${echo(path)} defines nothing called ${echo(name)}.`
      : `The definitions of ${echo(path)} are unknown: ${why}.`,
    next: `${choices} the name out to trace the whole file.`,
  });
}

function echo(text: string): string {
  return clip(oneLine(text), MAX_ECHO_CHARS);
}
