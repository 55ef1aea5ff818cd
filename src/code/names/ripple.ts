// The walk as a person asks for it: by a path and a name, either of which may be mistyped.
import { nearNames } from "../../base/near_names.ts";
import type { Definition } from "../../base/outline.ts";
import { Refusal } from "../../base/refusal.ts";
import { clip, listSome, oneLine } from "../../base/text.ts";
import type { Linker } from "../graph/linker.ts";
import type { Codebase } from "./codebase.ts";
import { declarationsCalled } from "./definitions.ts";
import { labelOf, type Walk, walkFromDefinitions, walkFromFiles } from "./walk.ts";

export interface Ripple extends Omit<Walk, "direct" | "uses" | "isWhole"> {
  callSites: { path: string; line: number; name: string; foundByName?: true }[];
}

const MAX_ECHO_CHARS = 200;

export async function rippleOfFiles(code: Codebase, paths: readonly string[]): Promise<Ripple> {
  refuseUnknownFiles(code.linker, paths);
  return rippleOf(await walkFromFiles(code, paths, {}), "");
}

export async function rippleOfName(code: Codebase, path: string, name: string): Promise<Ripple> {
  const { linker, work } = code;
  refuseUnknownFiles(linker, [path]);
  const declarations = (await linker.analyser.get("symbols", [path], work)).get(path)?.declarations;
  const named = declarationsCalled(name, path, declarations ?? []);
  if (named.length === 0) throw unknownName(linker, path, name, declarations);
  const [walk] = await walkFromDefinitions(code, [{ path, overloads: named }], {});
  return rippleOf(walk, name);
}

function rippleOf({ direct, affected, tests, maxDepth, riskLevel, reasons, caveat }: Walk, name: string): Ripple {
  const callSites = direct.map((use) => ({ path: use.path, line: use.line, name, ...labelOf(use) }));
  return { affected, tests, callSites, maxDepth, riskLevel, reasons, ...caveat && { caveat } };
}

function refuseUnknownFiles({ tree }: Linker, paths: readonly string[]): void {
  const path = paths.find((path) => !tree.has(path));
  if (path === undefined) return;
  const isFolder = path === "." || tree.hasFolder(path);
  const similar = (isFolder ? tree.filesIn(path) : nearNames(path, tree.files)).map(oneLine);
  const examples = similar.length > 0 ? `, such as ${listSome(similar, 3)}` : "";
  throw new Refusal("FILE_NOT_FOUND", {
    problem: `${echo(path)} ${isFolder ? "is a folder, not a file" : "is not a file of the workspace"}.`,
    next: `Name a file by its path from the workspace's root${examples}.`,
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
