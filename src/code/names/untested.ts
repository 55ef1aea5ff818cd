// Which changed functions no test reaches, by the same walk as their impact.
import { isTestPath } from "../../base/file_kinds.ts";
import type { Untested } from "../../base/outline.ts";
import { type LineRange, overlaps } from "../../base/range.ts";
import { type Declaration, isCallable, isPrototype } from "../syntax/declaration.ts";
import type { Codebase } from "./codebase.ts";
import { type Overloads, type Walk, walkFromDefinitions } from "./walk.ts";

const MAX_TRACED = 200;
/** About a second's parsing. */
const TRACED_CHARS = 1_500_000;

export async function untestedAmong(
  code: Codebase,
  changed: ReadonlyMap<string, readonly LineRange[]>,
): Promise<Untested> {
  const all: Overloads[] = [];
  for (const [path, ranges] of changed) {
    for (const overloads of await functionsOn(code, path, ranges)) all.push({ path, overloads });
  }
  const traced = all.slice(0, MAX_TRACED);
  const room = { chars: TRACED_CHARS, reserved: TRACED_CHARS / 2 };
  const untested: Untested = { functions: [], changed: all.length, untraced: all.length - traced.length };
  for (const [index, walk] of (await walkFromDefinitions(code, traced, { room, stopsAtTest: true })).entries()) {
    if (walk.tests.length > 0) continue;
    const { path, overloads: [{ name, owner, nameLine }] } = traced[index];
    const title = owner ? `${owner}.${name}` : name;
    if (!walk.isWhole) untested.untraced++;
    else untested.functions.push({ path, line: nameLine, name: title, doubt: doubtOf(code, path, name, walk) });
  }
  return untested;
}

/** Each with its overloads. A local function is part of its host. */
async function functionsOn(code: Codebase, path: string, ranges: readonly LineRange[]): Promise<Declaration[][]> {
  if (!code.languageOf(path) || isTestPath(path)) return [];
  const functions: Declaration[] = [];
  for (const declaration of (await code.symbolsOf(path)).declarations) {
    if (!isCallable(declaration) || isPrototype(declaration) || declaration.isLocal) continue;
    if (!ranges.some((range) => overlaps(range, declaration))) continue;
    if (!await code.isInTest(path, declaration.nameLine)) functions.push(declaration);
  }
  return [...Map.groupBy(functions, ({ owner, name }) => `${owner} ${name}`).values()];
}

function doubtOf(code: Codebase, home: string, name: string, { direct, affected, caveat }: Walk): string | undefined {
  const tests = code.linker.tree.files.filter(code.holdsTests);
  if (tests.length === 0) return undefined;
  const holders = code.looseHolders(name);
  if (tests.some((path) => path !== home && holders.has(path) && code.holds(path, name))) return "a test has its name";
  if (caveat) return "some of its users could not be analysed";
  if (!tests.some((path) => code.languageOf(path) && code.areKin(path, home))) {
    return "the tests are in another language";
  }
  if (direct.length === 0 || affected.length === 0) return "a framework or an interface may call it";
  if (code.languageOf(home)?.declaresInHeaders) return "calls through headers are followed one step only";
}
