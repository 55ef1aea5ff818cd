// Follows a name from where it is written, through imports and re-exports, to where it is declared.
import { remember } from "../../base/collections.ts";
import { contains } from "../../base/range.ts";
import { type Binding, EVERY, type Mention, WHOLE } from "../../languages/shared/language.ts";
import { offsetsOf } from "../syntax/access.ts";
import { type Declaration, isPrototype, isType, isValue } from "../syntax/declaration.ts";
import type { Codebase } from "./codebase.ts";

/** Where the trail of a name ends. */
export interface Origin {
  path: string;
  name: string;
  /** Absent at a dead end: the name is sought in this file, which does not have it. */
  declaration?: Declaration;
  /** How many links were followed. */
  depth: number;
}

/** The names that lead to a declaration: `["shapes", "area"]` where it is written `shapes.area`. */
type Route = readonly string[];

interface Step {
  path: string;
  route: Route;
}

export const DEFAULT_EXPORT = "default";
/** Namespaces that export each other would lengthen a trail for ever. */
const MAX_DEPTH = 12;
const DECLARING_KEYWORD = /\b(?:class|interface|enum|struct|trait|type|function\*?|func|fun|fn|def|const|let|var) +$/;
const KEYWORD_CHARS = 16;

export class Origins {
  readonly #code: Codebase;
  readonly #known = new Map<string, Promise<Origin[]>>();

  constructor(code: Codebase) {
    this.#code = code;
  }

  /** Empty for a name from outside the project, and for a member of a value. An `owner` of `EVERY` is any or none. */
  of(path: string, { name, owner, role }: Pick<Mention, "name" | "owner" | "role">): Promise<Origin[]> {
    const isImport = role === "import";
    return remember(this.#known, [path, name, owner ?? "\0", isImport].join("\n"), async () => {
      const isBare = owner === undefined || owner === EVERY || owner === "exports";
      const own = await this.#declaredIn({ path, route: isBare ? [name] : [owner, name] }, 0);
      if (own.length > 0) return own;
      const extensions = (await this.#declaredIn({ path, route: [name] }, 0))
        .filter(({ declaration }) => declaration?.isExtension);
      const linked = await this.#follow(await this.#stepsFrom(path, { name, owner }, isImport), 1, new Set());
      const mayMeanThisFile = this.#code.languageOf(path)?.nodes.outerModules?.includes(owner ?? "");
      if (mayMeanThisFile && !linked.some(({ declaration }) => declaration)) {
        return [...await this.#declaredIn({ path, route: [name] }, 0), ...linked];
      }
      return [...extensions, ...linked];
    });
  }

  /** The headers that declare a function to this file, or the file itself if it has a prototype. */
  async prototypesSeenFrom(path: string, name: string): Promise<string[]> {
    const own = await this.#declaredIn({ path, route: [name] }, 0);
    const included = await this.#follow(await this.#stepsFrom(path, { name }, false), 1, new Set());
    return [...own, ...included].filter(({ declaration }) => declaration && isPrototype(declaration))
      .map((origin) => origin.path);
  }

  async #stepsFrom(path: string, written: Pick<Mention, "name" | "owner">, isImport: boolean): Promise<Step[]> {
    const { name } = written;
    const steps: Step[] = [];
    for (const { target, bindings } of await this.#code.linksOf(path)) {
      const routes = bindings ? bindings.flatMap((binding) => routesThrough(binding, written)) : openRoutes(written);
      for (const binding of isImport ? bindings ?? [] : []) {
        if (binding.name === name || binding.exported === name) routes.push([exportedName(binding)]);
      }
      for (const route of routes) steps.push({ path: target, route });
    }
    return steps;
  }

  /** Files that seem to declare the name come first, and then those that hold it, so that a barrel of a hundred files costs one parse. */
  async #follow(steps: readonly Step[], depth: number, seen: Set<string>): Promise<Origin[]> {
    if (depth > MAX_DEPTH) return [];
    const fresh = steps.filter(({ path, route }) => {
      const key = `${path}\n${route}`;
      return !seen.has(key) && seen.add(key) && !this.#code.isTooLarge(path);
    });
    const likely = fresh.filter(({ path, route }) => route[0] === DEFAULT_EXPORT || this.#code.holds(path, route[0]));
    const isPlain = ({ path, route }: Step) => likely.length > 1 && declaresPlainly(this.#code.textOf(path), route[0]);
    const origins: Origin[] = [];
    for (const group of [likely.filter(isPlain), likely.filter((step) => !isPlain(step))]) {
      for (const step of group) origins.push(...await this.#offeredBy(step, depth, seen));
      if (origins.some(({ declaration }) => declaration)) return origins;
    }
    const others = fresh.filter((step) => !likely.includes(step));
    // Asked for together, they wait for the parser once.
    await Promise.all(others.map(({ path }) => this.#reExportsOf(path)));
    for (const step of others) origins.push(...await this.#passedOnBy(step, depth, seen));
    return origins;
  }

  async #offeredBy({ path, route }: Step, depth: number, seen: Set<string>): Promise<Origin[]> {
    const [first, ...rest] = route;
    const { exports } = await this.#code.symbolsOf(path);
    const local = exports?.find(([exported]) => exported === first)?.[1];
    const own = await this.#declaredIn({ path, route: [local ?? first, ...rest] }, depth);
    if (own.length > 0) return own;
    const origins = await this.#passedOnBy({ path, route }, depth, seen);
    if (local !== undefined) {
      // It exports what it has imported.
      const written = rest.length > 0 ? { owner: local, name: rest[0] } : { name: local };
      origins.push(...await this.#follow(await this.#stepsFrom(path, written, false), depth + 1, seen));
    } else if (first === DEFAULT_EXPORT && rest.length > 0) {
      // CommonJS knows no difference between a module and its default export.
      origins.push(...await this.#follow([{ path, route: rest }], depth, seen));
    }
    return origins;
  }

  async #passedOnBy({ path, route }: Step, depth: number, seen: Set<string>): Promise<Origin[]> {
    const [first, ...rest] = route;
    const steps: Step[] = [];
    for (const { target, bindings = [] } of await this.#reExportsOf(path)) {
      for (const binding of bindings) {
        if (binding.exported === EVERY) steps.push({ path: target, route });
        else if (binding.exported === first) steps.push({ path: target, route: onward(binding, rest) });
      }
    }
    return [{ path, name: route.at(-1)!, depth }, ...await this.#follow(steps, depth + 1, seen)];
  }

  /** Where links come from the names that are used, a resolver has followed the re-exports already. */
  async #reExportsOf(path: string): ReturnType<Codebase["linksOf"]> {
    return this.#code.languageOf(path)?.linksByName ? [] : await this.#code.linksOf(path);
  }

  async #declaredIn({ path, route: [first, member] }: Step, depth: number): Promise<Origin[]> {
    const { declarations } = await this.#code.symbolsOf(path);
    const ignoresCase = this.#code.languageOf(path)?.ignoresCase;
    const foldsCase = (declaration: Declaration) => ignoresCase === "in calls" ? !isValue(declaration) : ignoresCase;
    const isNamed = (declaration: Declaration, sought: string) =>
      declaration.name === sought ||
      (foldsCase(declaration) && declaration.name.toLowerCase() === sought.toLowerCase());
    const outer = declarations.filter((declaration) =>
      isNamed(declaration, first) && declaration.kind !== "test" && (!declaration.owner || isType(declaration)) &&
      (depth === 0 || !declaration.isLocal)
    );
    const found = member === undefined ? outer : declarations.filter((declaration) =>
      isNamed(declaration, member) &&
      outer.some((holder) => declaration.owner === holder.name || (!declaration.owner && contains(holder, declaration)))
    );
    return found.map((declaration) => ({ path, name: declaration.name, declaration, depth }));
  }
}

function declaresPlainly(text: string, name: string): boolean {
  return offsetsOf(text, name).some((start) => {
    const before = text.slice(Math.max(0, start - KEYWORD_CHARS), start);
    // In a list of imports, `type Name` is followed by a comma or a brace.
    return DECLARING_KEYWORD.test(before) &&
      !/^\s*(?:[,}*]|from\b)/.test(text.slice(start + name.length, start + name.length + 8));
  });
}

/** Where a link says nothing of names, any name may come from it. */
function openRoutes({ name, owner }: Pick<Mention, "name" | "owner">): Route[] {
  return owner && owner !== EVERY ? [[owner, name], [name]] : [[name]];
}

/** What the target is asked for, if this binding gives the name that the importer wrote. */
function routesThrough(binding: Binding, written: Pick<Mention, "name" | "owner">): Route[] {
  const { name, owner } = written;
  if (binding.local === undefined) return [];
  if (binding.local === EVERY) return openRoutes(written);
  // `import a.b` binds a dotted name, of which a mention shows the last two words.
  const [last, beforeLast] = binding.local.split(/\.|::|\\/).reverse();
  if (last === name && (owner === beforeLast || owner === EVERY)) return [onward(binding, [])];
  if (last === owner || (owner === EVERY && binding.name === WHOLE)) return [onward(binding, [name])];
  return [];
}

function onward(binding: Binding, rest: Route): Route {
  return binding.name === WHOLE && rest.length > 0 ? rest : [exportedName(binding), ...rest];
}

/** A module that is used as one value is its default export. */
function exportedName({ name }: Binding): string {
  return name === WHOLE ? DEFAULT_EXPORT : name;
}
