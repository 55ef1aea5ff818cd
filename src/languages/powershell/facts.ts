import {
  displayedPath,
  type Load,
  MAX_PATH_CHARS,
  OWN_FILE,
  OWN_FOLDER,
  strayStatements,
  UNKNOWN,
} from "../shared/script_paths.ts";
import { lineOf, type Syntax, type SyntaxNode } from "../shared/syntax/node.ts";
import { PowerShellPathReader } from "./paths.ts";

/** Its path has "/", and may be a glob. */
export interface LoadedScript extends Load {
  /** A module may be given by its name or its folder. */
  isModule?: boolean;
}

const STATEMENT = /^[ \t]*(?:\.[ \t]|Import-Module |using module )[^\n#;}]+/gim;
const IMPORT = /^(?:Import-Module|ipmo|using\s+module)\s/i;
const MANIFEST_KEY = /^["']?(?:RootModule|ModuleToProcess|NestedModules|RequiredModules|ScriptsToProcess)["']?\s*=/i;
/** The parameters of Import-Module whose value is not the module. */
const OTHER_PARAMETER = /^-(?:Prefix|Scope|Function|Cmdlet|Variable|Alias|Args|ArgumentList|\w*Version|\w+Action|ea)$/i;

export function extractPowerShell(syntax: Syntax): LoadedScript[] {
  const reader = new PowerShellPathReader();
  const loaded: LoadedScript[] = [];
  const listings: LoadedScript[] = [];
  for (const node of syntax.root.descendantsOfType(["command", "assignment_expression", "hash_entry", "comment"])) {
    const text = syntax.text.slice(node.startIndex, Math.min(node.endIndex, node.startIndex + MAX_PATH_CHARS)).trim();
    const line = lineOf(node);
    if (node.type === "assignment_expression") reader.assign(...sidesOf(text));
    else if (node.type === "comment") loaded.push(...required(text, line));
    else if (node.type === "hash_entry") {
      if (MANIFEST_KEY.test(text)) loaded.push(...listed(node));
    } else if (/^(?:Get-ChildItem|gci)\s/i.test(text)) {
      listings.push({ path: reader.valueOf(text), written: displayedPath(text), line });
    } else loaded.push(...loadedByCommand(text, line, reader));
  }
  const strays = strayStatements(syntax, STATEMENT, loaded);
  loaded.push(...strays.flatMap(({ text, line }) => loadedByCommand(text, line, reader)));
  return withListings(loaded, listings.filter(({ path }) => path.startsWith(OWN_FILE)));
}

/** A module that lists its own folders and loads a loop variable, as in `. $_.FullName`, loads what it listed. */
function withListings(loaded: LoadedScript[], listings: LoadedScript[]): LoadedScript[] {
  const known = loaded.filter(({ path }) => path !== UNKNOWN);
  return known.length < loaded.length && listings.length > 0 ? [...known, ...listings] : loaded;
}

function sidesOf(assignment: string): [string, string] {
  const equals = assignment.indexOf("=");
  return [assignment.slice(0, equals), assignment.slice(equals + 1)];
}

function loadedByCommand(text: string, line: number, reader: PowerShellPathReader): LoadedScript[] {
  if (IMPORT.test(text)) return imported(text.replace(IMPORT, ""), line, reader);
  const isDotSourced = /^\.[\s"'($]/.test(text);
  if (!isDotSourced && !/\.ps1\b|^&/i.test(text)) return [];
  const operand = text.replace(/^(?:&|\.(?=[\s"'($]))\s*/, "");
  const [path = UNKNOWN] = reader.argumentsOf(operand);
  const isScript = /\.ps1$/i.test(path) || (isDotSourced && path.includes(UNKNOWN));
  return isScript ? [{ path, written: displayedPath(operand), line }] : [];
}

function imported(operands: string, line: number, reader: PowerShellPathReader): LoadedScript[] {
  if (operands.includes("@{")) return modulesIn(operands, line);
  return reader.argumentsOf(operands)
    .filter((word, i, words) => !word.startsWith("-") && !OTHER_PARAMETER.test(words[i - 1] ?? ""))
    .map((path) => ({
      path,
      written: displayedPath(operands.replace(/^-Name\s+|\s+-[A-Z].*/gis, "")),
      line,
      isModule: true,
    }));
}

function required(comment: string, line: number): LoadedScript[] {
  const list = /^#Requires\s+-Modules?\s(.*)/i.exec(comment)?.[1];
  if (list === undefined) return [];
  return list.includes("@{") ? modulesIn(list, line) : imported(list, line, new PowerShellPathReader());
}

/** Paths in a manifest start from its folder. */
function listed(entry: SyntaxNode): LoadedScript[] {
  const text = entry.text.replace(/#.*/g, "");
  return modulesIn(text.slice(text.indexOf("=") + 1), lineOf(entry)).map((module) =>
    /\/|\.ps[dm]?1$/i.test(module.path) ? { ...module, path: `${OWN_FOLDER}/${module.path}` } : module
  );
}

/** The strings of a list, but of a specification such as `@{ ModuleName = 'A'; ModuleVersion = '1' }` only the name. */
function modulesIn(list: string, line: number): LoadedScript[] {
  return [...list.matchAll(/(?:\b(\w{1,40})\s{0,40}=\s{0,40})?["']([^"'\n]+)["']/g)]
    .filter(([, key]) => key === undefined || /^ModuleName$/i.test(key))
    .map(([, , written]) => ({
      path: written.replaceAll("\\", "/"),
      written: displayedPath(written),
      line,
      isModule: true,
    }));
}
