import {
  boundedPath,
  displayedPath,
  type Load,
  MAX_PATH_CHARS,
  OWN_FILE,
  OWN_FOLDER,
  strayStatements,
  UNKNOWN,
} from "../shared/script_paths.ts";
import { lineOf, type Syntax, type SyntaxNode } from "../shared/syntax/node.ts";

export interface SourcedFile extends Load {
  /** What follows a leading variable, whose value here may be only a default or the place of installation. */
  tail?: string;
}

export const HOME = "~";

const KNOWN_VARIABLES = { "0": OWN_FILE, BASH_SOURCE: OWN_FILE, BATS_TEST_DIRNAME: OWN_FOLDER, HOME };
const STATEMENT = /^[ \t]*(?:source|\.)[ \t]+(?:"[^"\n]*"|[^\s;&|"])+/gm;
const SOURCE = /^\\?(?:source|\.)$/;
const DIRECTIVE = /^#\s*shellcheck\s.*\bsource=(\S+)/;
/** An expansion or substitution with no other inside it. */
const INNERMOST = /\$(\w+)|\$\{([^$`{}]*)\}|\$\(([^$`()]*)\)|`([^$`]*)`/;
const LEADING_VARIABLE = /^(?:\$\w+|\$\{[^}]*\})\/([^$`*]+)$/;
const REDIRECTION = /\s*[\d&]?>&?\s*[\w/]+/g;

export function extractBash(syntax: Syntax): SourcedFile[] {
  const variables = new Map(Object.entries(KNOWN_VARIABLES));
  const directives = new Map<number, string>();
  const sourced: SourcedFile[] = [];
  const add = (word: string, line: number) => {
    const tail = LEADING_VARIABLE.exec(unquoted(word))?.[1];
    const directive = directives.get(line - 1);
    sourced.push({ path: directive ?? expanded(word, variables), tail, written: displayedPath(word), line });
  };
  for (const node of syntax.root.descendantsOfType(["command", "variable_assignment", "comment"])) {
    if (node.type === "variable_assignment") assign(node, variables);
    const directive = node.type === "comment" && DIRECTIVE.exec(node.text.slice(0, MAX_PATH_CHARS))?.[1];
    if (directive && directive !== "/dev/null") {
      directives.set(lineOf(node), directive.replace("SCRIPTDIR", OWN_FOLDER));
    }
    const word = node.type === "command" && sourcedWord(node);
    if (word) add(word, lineOf(node));
  }
  for (const { text, line } of strayStatements(syntax, STATEMENT, sourced)) add(text.replace(/^\S+\s+/, ""), line);
  return sourced;
}

function sourcedWord(command: SyntaxNode): string | undefined {
  const name = command.childForFieldName("name");
  if (!name || name.endIndex - name.startIndex > "command".length) return undefined;
  if (!SOURCE.test(name.text) && name.text !== "builtin" && name.text !== "command") return undefined;
  const words = [name, ...command.childrenForFieldName("argument")].map((word) => word.text);
  const [verb, file] = words.filter((word) => !/^(?:builtin|command|--)$/.test(word));
  // `source <(command)` reads no file.
  return SOURCE.test(verb) && !file?.startsWith("<") ? file : undefined;
}

function assign(assignment: SyntaxNode, variables: Map<string, string>): void {
  const [name, value] = [assignment.childForFieldName("name"), assignment.childForFieldName("value")];
  if (!name || !value) return;
  const path = expanded(value.text, variables);
  // The loop that follows links to the script gives its variable a value that is only known at run time.
  const isLinkLoop = variables.get(name.text) === OWN_FILE;
  if (!isLinkLoop) variables.set(name.text, path);
}

function unquoted(word: string): string {
  return word.slice(0, MAX_PATH_CHARS + 1).replace(/["']/g, "");
}

function expanded(word: string, variables: Map<string, string>): string {
  let text = boundedPath(unquoted(word));
  for (let match = INNERMOST.exec(text); match; match = INNERMOST.exec(text)) {
    const [whole, name, parameter, substitution, backticks] = match;
    const command = substitution ?? backticks;
    const value = command === undefined ? parameterValue(name ?? parameter, variables) : outputOf(command);
    text = boundedPath(text.slice(0, match.index) + value + text.slice(match.index + whole.length));
  }
  return /[$`]/.test(text) ? UNKNOWN : text;
}

function parameterValue(parameter: string, variables: Map<string, string>): string {
  const [, name, operation] = /^(\w*)(?:\[0\])?(.*)$/s.exec(parameter)!;
  const value = variables.get(name);
  const fallback = /^:?[-=](.*)$/s.exec(operation)?.[1];
  if (fallback !== undefined) return value ?? (fallback || UNKNOWN);
  if (value === undefined) return UNKNOWN;
  if (operation === "%/*") return `${value}/..`;
  return /^(?:|%\/|:?\?.*)$/.test(operation) ? value : UNKNOWN;
}

/** Knows `dirname`, `readlink`, `realpath` and `cd … && pwd`. */
function outputOf(command: string): string {
  const steps = command.replace(REDIRECTION, "").split(/&&|;|\|\|/)
    .map((step) => step.trim().split(/\s+/).filter((word) => !/^(?:-.*|\w+=.*|builtin|command)$/.test(word)));
  const [program, operand = UNKNOWN] = steps[0];
  if (program === "dirname") return `${operand}/..`;
  if (/^(?:g?readlink|realpath|echo)$/.test(program)) return operand;
  const moves = steps.filter(([verb]) => verb === "cd" || verb === "pushd").map(([, folder]) => folder);
  if (!steps.some(([verb]) => verb === "pwd")) return UNKNOWN;
  return moves.join("/") || ".";
}
