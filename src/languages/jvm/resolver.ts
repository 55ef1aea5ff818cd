import type { FileFilter, Link, Project, Resolver } from "../shared/language.ts";
import { withoutRepeats } from "../shared/symbols/links.ts";
import type { ScopeFacts } from "../shared/symbols/scopes.ts";
import { hasAnyWord } from "../shared/symbols/text_scan.ts";
import { type SymbolScope, TypeTable } from "../shared/symbols/type_table.ts";
import { JavaLookup } from "./java_lookup.ts";
import { defaultFacadeOf, isKotlin } from "./kotlin_declarers.ts";
import { KotlinLookup } from "./kotlin_lookup.ts";
import { JvmPackages } from "./packages.ts";

/** Java and Kotlin look names up by rules of their own, among the same packages and types. */
export class JvmResolver implements Resolver<ScopeFacts[]> {
  readonly #table: TypeTable;
  readonly #packages: JvmPackages;
  readonly #java: JavaLookup;
  readonly #kotlin: KotlinLookup;

  constructor(private readonly project: Project<ScopeFacts[]>) {
    this.#table = new TypeTable(project, {
      partsOf: (type) => type.parent ? [type] : this.#packages.sharingFacade(type),
      valueNamed: (name) => name,
      typeNamed: (name, scope) => this.#lookupFor(scope).resolve(name, scope, false).type,
    });
    this.#packages = new JvmPackages(project, this.#table);
    this.#java = new JavaLookup(this.#table, this.#packages);
    this.#kotlin = new KotlinLookup(this.#table, this.#packages);
  }

  async links(path: string, facts: ScopeFacts[]): Promise<Link[]> {
    await this.#packages.scan();
    const scopes = this.#table.scopesOf(path, facts);
    const link = () => scopes.flatMap((scope) => this.#lookupFor(scope).linksIn(scope));
    return withoutRepeats(await this.#table.lazy.settle(link));
  }

  async mayDependOn(targets: readonly string[]): Promise<FileFilter> {
    const names: string[] = [];
    for (const [path, scopes] of await this.project.facts(targets)) {
      if (isKotlin(path)) names.push(scopes[0].facade ?? defaultFacadeOf(path));
      for (const { name, isType, values } of scopes) names.push(...values, isType ? name : "");
    }
    const words = new Set(names.flatMap((name) => name.split(/[$.()]/)).filter(Boolean));
    return (_path, text) => words.size > 0 && hasAnyWord(text(), words);
  }

  #lookupFor({ path }: SymbolScope): JavaLookup | KotlinLookup {
    return isKotlin(path) ? this.#kotlin : this.#java;
  }
}
