import type { Project, Resolver } from "../shared/language.ts";
import { withoutRepeats } from "../shared/symbols/links.ts";
import type { ScopeFacts } from "../shared/symbols/scopes.ts";
import { hasAnyWord } from "../shared/symbols/text_scan.ts";
import { TypeTable } from "../shared/symbols/type_table.ts";
import { JavaLookup } from "./java_lookup.ts";
import { defaultFacadeOf, isKotlin } from "./kotlin_declarers.ts";
import { KotlinLookup } from "./kotlin_lookup.ts";
import { JvmPackages } from "./packages.ts";

/** Java and Kotlin look names up by rules of their own, among the same packages and types. */
export function jvmResolver(project: Project<ScopeFacts[]>): Resolver<ScopeFacts[]> {
  const table: TypeTable = new TypeTable(project, {
    partsOf: (type) => type.parent ? [type] : packages.sharingFacade(type),
    valueNamed: (name) => name,
    typeNamed: (name, scope) => lookup(scope.path).resolve(name, scope, false).type,
  });
  const packages = new JvmPackages(project, table);
  const [java, kotlin] = [new JavaLookup(table, packages), new KotlinLookup(table, packages)];
  const lookup = (path: string) => isKotlin(path) ? kotlin : java;
  return {
    async links(path, facts) {
      await packages.scan();
      const scopes = table.scopesOf(path, facts);
      return withoutRepeats(await table.lazy.settle(() => scopes.flatMap((scope) => lookup(path).linksIn(scope))));
    },
    async mayDependOn(targets) {
      const names: string[] = [];
      for (const [path, scopes] of await project.facts(targets)) {
        if (isKotlin(path)) names.push(scopes[0].facade ?? defaultFacadeOf(path));
        for (const { name, isType, values } of scopes) names.push(...values, isType ? name : "");
      }
      const words = new Set(names.flatMap((name) => name.split(/[$.()]/)).filter(Boolean));
      return (_path, text) => words.size > 0 && hasAnyWord(text(), words);
    },
  };
}
