// A package such as `syscall` declares each name in dozens of large files. Its importers need not have them parsed:
// gofmt starts every top-level declaration in the first column, so the text says what a file exports.
import type { Project } from "../shared/language.ts";
import { type Declarers, scanFolder } from "../shared/symbols/text_scan.ts";
import { constraintIn, constraintOf } from "./constraints.ts";
import { type GoFacts, isExported } from "./facts.ts";

export interface GoSource {
  path: string;
  package: string;
  constraint: string;
}

/** What a package offers its importers. */
export interface Exports {
  /** The name in its package clause, which need not be its folder's. */
  package: string;
  sources: ReadonlyMap<string, GoSource>;
  /** By "Name" and by "Type.Method". */
  declarers: Declarers;
  /** Each "Type.Method", by "Method". */
  methods: ReadonlyMap<string, string[]>;
}

const NOT_CODE = /\/\/.*|\/\*[^]*?(?:\*\/|$)|`[^`]*`?|"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|'(?:[^'\\\n]|\\.)'/g;
const PACKAGE_CLAUSE = /^[ \t]*package\s+([\p{L}\p{N}_]+)/mu;
const GROUP_START = /^(?:type|var|const) \( *$/;
const DECLARED_NAMES = /^(?:func |type |var |const |\t)([\p{L}\p{N}_]+(?:, [\p{L}\p{N}_]+)*)/u;
const METHOD = /^func \((?:\w+ )?\*?(\w+)(?:\[[^\]]*\])?\) (\p{Lu}[\p{L}\p{N}_]*)/u;

export function sourceOf(path: string, facts: Pick<GoFacts, "package" | "constraint">): GoSource {
  return { path, package: facts.package, constraint: constraintOf(path, facts.constraint) };
}

export function scanExports(project: Project, paths: readonly string[]): Exports {
  const sources = new Map<string, GoSource>();
  const declarers = scanFolder(project, paths, (text, path) => {
    const code = text.replace(NOT_CODE, "");
    const constraint = constraintIn(text.slice(0, text.search(PACKAGE_CLAUSE)));
    sources.set(path, structuredClone(sourceOf(path, { package: PACKAGE_CLAUSE.exec(code)?.[1] ?? "", constraint })));
    return exportsIn(code);
  });
  // Programs that generate a package's code often lie beside it, so the name that most other files give wins.
  const [commonest] = [...Map.groupBy(sources.values(), (source) => source.package)]
    .filter(([name]) => name !== "main").sort(([, a], [, b]) => b.length - a.length);
  const methods = Map.groupBy([...declarers.keys()].filter((key) => key.includes(".")), (key) => key.split(".")[1]);
  return { package: commonest?.[0] ?? "main", sources, declarers, methods };
}

function* exportsIn(code: string): Iterable<string> {
  let isInGroup = false;
  for (const line of code.split("\n")) {
    if (line.startsWith("\t") && !isInGroup) continue;
    isInGroup = isInGroup ? !line.startsWith(")") : GROUP_START.test(line);
    const method = METHOD.exec(line);
    if (method) yield `${method[1]}.${method[2]}`;
    else yield* DECLARED_NAMES.exec(line)?.[1].split(", ").filter(isExported) ?? [];
  }
}
