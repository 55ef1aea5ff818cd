// Which languages can name each other's definitions. Between any others, a shared word is a namesake.
import { CODE, formatOf } from "../base/file_kinds.ts";
import type { Language } from "./shared/language.ts";
import { extensionOf } from "../base/relative_paths.ts";
import { familyOf } from "./table.ts";

/** A family that is parsed, or the extension of a language that is not. */
const KIN = [
  "jvm .scala .sc .groovy .gradle .clj .cljc",
  "c .m .mm .swift .zig .nim",
  "csharp .fs .fsx .vb",
  "javascript .cljs .elm",
  "bash .mk",
  ".ex .exs .erl .hrl .gleam",
  ".clj .cljs .cljc",
  ".ml .mli",
  ".pl .pm",
  ".tf .hcl",
  ".bat .cmd",
].map((row) => new Set(row.split(" ")));

/** Templates, schemas, settings, style sheets and files of no known kind serve any language. */
export function areKin(paths: [string, string], languageOf: (path: string) => Language | undefined): boolean {
  const [first, second] = paths.map((path) => tongueOf(path, languageOf(path)));
  if (first === undefined || second === undefined || first === second) return true;
  return KIN.some((kin) => kin.has(first) && kin.has(second));
}

function tongueOf(path: string, language: Language | undefined): string | undefined {
  if (language) return language.usesByName ? undefined : familyOf(language);
  return formatOf(path) === CODE ? extensionOf(path).toLowerCase() : undefined;
}
