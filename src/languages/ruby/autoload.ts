// Most Ruby files require nothing that they use: Rails loads a class on first use, and a gem loads all of itself from
// one file. Both keep the class `LineItem` in `line_item.rb`, so a constant leads to the file that defines it.
import type { Link, Project } from "../shared/language.ts";
import { nameOf } from "../../base/relative_paths.ts";
import { type Constants, qualified } from "./constants.ts";

/** Ruby's own classes, which a file of that name only reopens. */
const CORE = new Set(
  "Array Class Date Dir File Float Hash IO Integer Kernel Module Numeric Object Range Regexp String Symbol Time".split(
    " ",
  ),
);

/** What a file's name and its constant have in common, whatever the case of acronyms. */
export function conventionalName(path: string): string {
  return nameOf(path).replace(/\.rb$/, "").replaceAll("_", "").toLowerCase();
}

export class Autoloader {
  readonly #filesByName: Map<string, string[]>;

  constructor(private readonly project: Project<Constants>) {
    this.#filesByName = Map.groupBy(project.sources.filter((path) => path.endsWith(".rb")), conventionalName);
  }

  async linksOf({ defines, uses }: Constants): Promise<Link[]> {
    const words = new Set(uses.flatMap(([, name]) => name.split("::")));
    const facts = await this.project.facts([...words].flatMap((word) => this.#filesFor(word)));
    const own = new Set(defines);
    const definersOf = (name: string) => this.#filesFor(name).filter((path) => facts.get(path)?.defines.includes(name));
    return uses.flatMap(([scope, written, line]) => {
      const name = readingsOf(scope, written).find((each) => own.has(each) || definersOf(each).length > 0);
      const definers = name === undefined || own.has(name) || CORE.has(name) ? [] : definersOf(name);
      return definers.length === 1 ? [{ target: definers[0], line }] : [];
    });
  }

  #filesFor(constant: string): string[] {
    return this.#filesByName.get(conventionalName(constant.slice(constant.lastIndexOf(":") + 1))) ?? [];
  }
}

/** What `A::B` may mean, from the innermost scope outwards; then the same for `A`, whose file may define `B`. */
function readingsOf(scope: string, written: string): string[] {
  const scopes = [...prefixesOf(scope), ""];
  return prefixesOf(written).filter(Boolean).flatMap((name) => scopes.map((each) => qualified(each, name)));
}

function prefixesOf(name: string): string[] {
  const parts = name.split("::");
  return parts.map((_, i) => parts.slice(0, parts.length - i).join("::"));
}
