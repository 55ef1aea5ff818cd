import { groupBy, memoize, remember } from "../../base/collections.ts";
import type { Project } from "../language.ts";
import { LazyFacts } from "../symbols/lazy_facts.ts";
import { capturesOf, type Declarers, scanFolder } from "../symbols/text_scan.ts";
import { buildTogether, constraintOf } from "./constraints.ts";
import { type GoFacts, isExported } from "./facts.ts";

export interface GoSource {
  path: string;
  package: string;
  constraint: string;
}

/** A method, or else a field or an interface's method, whose `type` is "". */
export interface Member {
  source: GoSource;
  type: string;
}

/** Everything that the files of one folder declare. */
export interface Folder {
  names: Map<string, GoSource[]>;
  members: Map<string, Member[]>;
}

/** What a package seems to offer its importers, from the text of its files other than tests. */
export interface Exports {
  /** The name in its package clause, which need not be its folder's. */
  package: string;
  /** By "Name" and by "Type.Method". */
  declarers: Declarers;
  /** Each "Type.Method", by "Method". */
  methods: Map<string, string[]>;
}

const PACKAGE_CLAUSE = /^(package [\p{L}\p{N}_]+)/gmu;
/** As gofmt lays them out, alone or in a group. Fields and labels match too, which costs only a parse. */
const DECLARED_NAMES = /^(?:func |type |var |const |\t)([\p{L}\p{N}_]+(?:, [\p{L}\p{N}_]+)*)/gmu;
const METHOD = /^func \((?:\w+ )?\*?(\w+)[^()\n]*\) (\p{Lu}[\p{L}\p{N}_]*)/gmu;

export function isTest(path: string): boolean {
  return path.endsWith("_test.go");
}

/** What the packages of a project declare. Of an imported package, only the files with a wanted name are parsed. */
export class Packages {
  readonly lazy: LazyFacts<GoFacts>;
  readonly #project: Project<GoFacts>;
  readonly #together = new Map<string, Map<string, boolean>>();
  readonly #declared = new Map<string, { source: GoSource; exported: Set<string> }>();

  constructor(project: Project<GoFacts>) {
    this.#project = project;
    this.lazy = new LazyFacts(project);
  }

  filesIn(folder: string, withTests: boolean): string[] {
    return this.#project.filesIn(folder).filter((path) => path.endsWith(".go") && (withTests || !isTest(path)));
  }

  canUse(user: GoSource, used: GoSource): boolean {
    const known = remember(this.#together, user.constraint, () => new Map());
    return remember(known, used.constraint, () => buildTogether(user.constraint, used.constraint));
  }

  readonly folder = memoize(async (folder: string): Promise<Folder> => {
    const names = new Map<string, GoSource[]>();
    const members = new Map<string, Member[]>();
    for (const [path, facts] of await this.#project.facts(this.filesIn(folder, true))) {
      const source = sourceOf(path, facts);
      for (const declared of facts.declares.split(" ")) {
        const [name, member] = declared.split(".");
        if (member) remember(members, member, () => []).push({ source, type: name });
        else remember(names, name, () => []).push(source);
      }
    }
    return { names, members };
  });

  readonly exportsOf = memoize((folder: string): Exports => {
    const declarers = scanFolder(this.#project, this.filesIn(folder, false), exportsIn);
    const keys = [...declarers.keys()];
    // Programs that generate a package's code often lie beside it, so the name that most files give wins.
    const [clause = "package main"] = keys.filter((key) => key.startsWith("package ") && key !== "package main")
      .sort((a, b) => declarers.get(b)!.length - declarers.get(a)!.length);
    const methods = groupBy(keys.filter((key) => key.includes(".")), (key) => key.split(".")[1]);
    return { package: clause.split(" ")[1], declarers, methods };
  });

  /** Those of the files that declare the exported `name`, or all that can be read. Call it under `lazy.settle`. */
  declaring(paths: readonly string[], name?: string): GoSource[] {
    return paths.flatMap((path) => {
      const facts = this.lazy.of(path);
      if (!facts) return [];
      const { source, exported } = remember(this.#declared, path, () => ({
        source: sourceOf(path, facts),
        exported: new Set(facts.declares.match(/(?<=^| )\p{Lu}[^ .]*(?= |$)/gu)),
      }));
      return name === undefined || exported.has(name) ? [source] : [];
    });
  }
}

export function sourceOf(path: string, facts: GoFacts): GoSource {
  return { path, package: facts.package, constraint: constraintOf(path, facts.constraint) };
}

function* exportsIn(text: string): Iterable<string> {
  yield* capturesOf(text, PACKAGE_CLAUSE);
  yield* capturesOf(text, DECLARED_NAMES).flatMap((names) => names.split(", ")).filter(isExported);
  for (const [, type, method] of text.matchAll(METHOD)) yield `${type}.${method}`;
}
