// Where one of two files has no grammar, a whole word is the only sign that it depends on the other.
import { formatOf, isTestPath } from "../../base/file_kinds.ts";
import { plainKind } from "../../languages/plain/kinds.ts";
import type { Mention } from "../../languages/shared/language.ts";
import { extensionOf, nameOf } from "../../base/relative_paths.ts";
import { type Declaration, isType } from "../syntax/declaration.ts";
import { plainMentions } from "../syntax/plain_reading.ts";
import { type Codebase, type Declared, stemOf } from "./codebase.ts";
import { isDistinctive } from "./words.ts";

/** Of one file. A catalogue of messages has thousands. */
const MAX_NAMES = 300;

/** With only the word to go by, it must be an unusual one, or come with another sign. */
export function mayUseByName(
  code: Codebase,
  path: string,
  { path: home, declaration }: Declared,
  name: string,
): boolean {
  if (!code.areKin(path, home)) return false;
  if (isCode(code, home) && code.kindOf(path) === "config" && isFixture(path)) return false;
  if (code.languageOf(home)?.usesByName) return true;
  const isRare = code.isRare(name);
  const isSameLanguage = extensionOf(path) === extensionOf(home) && isCode(code, home);
  const namesItsHome = code.looseHolders(declaration.owner ?? stemOf(home)).has(path);
  if (isDistinctive(name)) return isRare || isSameLanguage || namesItsHome;
  if (!isCode(code, path) && isCode(code, home)) return false;
  if (isRare) return isSameLanguage || namesItsHome;
  return namesItsHome && (declaration.owner !== undefined || isType(declaration));
}

/**
 * A page holds prose too, and a file of no known kind may hold nothing else. There, a word uses code only if it is
 * called, is taken from a value or is imported.
 */
export function looksLikeCode(code: Codebase, path: string, { name, role, owner }: Mention): boolean {
  const format = formatOf(path);
  if (format && (format.kind !== "code" || format.dialect === "code")) return true;
  if (extensionOf(path) === ".mdx") return plainMentions(code.textOf(path), name).some(({ role }) => role === "import");
  return role === "call" || Boolean(owner);
}

/** The files that name this one, or what it declares, where no link could show it. Each has its first such line. */
export async function dependentsByName(code: Codebase, home: string): Promise<Map<string, number>> {
  const isParsed = code.languageOf(home) !== undefined;
  const canUse = (path: string) => path !== home && (!isParsed || isUnparsedCode(code, path));
  const lines = new Map<string, number>();
  if (isParsed && !code.linker.tree.files.some(canUse)) return lines;
  const look = (name: string, isUser: (path: string) => boolean) => {
    for (const path of code.holders(name).filter((path) => canUse(path) && !lines.has(path) && isUser(path))) {
      const first = plainMentions(code.textOf(path), name).find(({ role }) => role !== "declaration");
      if (first) lines.set(path, first.line);
    }
  };
  // A page names its script, and a build file its sources.
  if (isParsed) look(nameOf(home), () => true);
  const offered = (await code.symbolsOf(home)).declarations.filter((declaration) => isOffered(code, home, declaration));
  for (const declaration of offered.slice(0, MAX_NAMES)) {
    look(declaration.name, (path) => mayUseByName(code, path, { path: home, declaration }, declaration.name));
  }
  return lines;
}

/** The files without a grammar that call something of this name. That is too little to count one as a dependent. */
export function possibleCallers(code: Codebase, home: string, name: string): string[] {
  const calls = (path: string) => plainMentions(code.textOf(path), name).some(({ role }) => role === "call");
  return code.holders(name).filter((path) =>
    path !== home && isUnparsedCode(code, path) && code.areKin(path, home) && calls(path)
  );
}

/** Whoever uses a member with a plain name, such as `size`, is more surely known by the name of its owner. */
function isOffered(code: Codebase, home: string, { name, kind, owner, isLocal, reach }: Declaration): boolean {
  if (isLocal || reach || kind === "test" || kind === "constructor" || /\s/.test(name)) return false;
  if (code.languageOf(home)) return owner === undefined;
  if (plainKind(home) === "config") return isDistinctive(name);
  return owner === undefined || kind === "function" || isDistinctive(name);
}

/** Among tests, settings are an input or an expected output. A `spec` folder may as well hold an API's specification. */
function isFixture(path: string): boolean {
  return isTestPath(path.replace(/(^|\/)specs?\/(?!fixtures\/)/i, "$1"));
}

function isCode(code: Codebase, path: string): boolean {
  return code.languageOf(path) !== undefined || plainKind(path) === "code";
}

function isUnparsedCode(code: Codebase, path: string): boolean {
  return plainKind(path) === "code" && code.languageOf(path) === undefined;
}
