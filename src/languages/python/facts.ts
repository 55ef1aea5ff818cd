import { strayStatements } from "../shared/script_paths.ts";
import { lineOf, type Syntax } from "../shared/syntax/node.ts";

export interface PythonImport {
  /** With its leading dots. */
  module: string;
  line: number;
  /** What `from` takes, each as [name, local name]. Missing for a plain `import`. */
  names?: [string, string][];
  /** What the file calls the module of a plain `import`: for `import a.b`, the `b` of `a.b.name`. */
  local?: string;
}

const STATEMENT = /^[ \t]*(?:from [\w.]+ )?import (?:\([^()]*\)|(?:\\\n|[^;\n])+)/gm;
const IMPORTING_WORD = /\b(?:import|import_module|__import__)\b/g;
const FROM = /^from ?([.\p{ID_Continue} ]+?) ?\bimport\b(.*)$/u;
const CLAUSE = /^([.\p{ID_Continue}]+|\*)(?: as (\p{ID_Continue}+))?$/u;
const DYNAMIC = /\b(?:import_module|__import__)\(\s*["']([\w.]{1,200})["']\s*(\)|,\s*(?:package=)?__package__\b)/g;

export function extractPython(syntax: Syntax): PythonImport[] {
  const strays = strayStatements(syntax, STATEMENT);
  const strayLines = new Set(strays.map(({ line }) => line));
  // The text goes first: where `from x` was lost to an error, the grammar still reads the `import y` after it.
  const parsed = syntax.root.descendantsOfType(["import_statement", "import_from_statement"])
    .filter((node) => !strayLines.has(lineOf(node)))
    .map((node) => ({ text: node.text, line: lineOf(node) }));
  const statements = [...parsed, ...strays].flatMap(({ text, line }) => parseStatement(text, line));
  return [...statements, ...dynamicImports(syntax)];
}

/** The first blank line after the last word that may import something. */
export function endOfPythonImports(text: string): number {
  const last = [...text.matchAll(IMPORTING_WORD)].at(-1);
  if (!last) return 0;
  const blankLine = text.indexOf("\n\n", last.index);
  return blankLine < 0 ? text.length : blankLine + 1;
}

function parseStatement(written: string, line: number): PythonImport[] {
  const text = written.replace(/#.*/g, "").replace(/[\s\\()]+/g, " ").trim();
  const from = FROM.exec(text);
  if (from) return [{ module: from[1].replaceAll(" ", ""), line, names: clausesOf(from[2]) }];
  return clausesOf(text.slice("import".length)).map(([module, local]) => ({ module, line, local }));
}

function clausesOf(list: string): [string, string][] {
  return list.split(",").flatMap((clause) => {
    const [, name, alias] = CLAUSE.exec(clause.trim()) ?? [];
    return name ? [[name, alias ?? name.slice(name.lastIndexOf(".") + 1)] as [string, string]] : [];
  });
}

function dynamicImports({ root, text }: Syntax): PythonImport[] {
  return [...text.matchAll(DYNAMIC)].flatMap((match) => {
    const token = root.descendantForIndex(match.index, match.index + 1);
    return token?.type === "identifier" ? [{ module: match[1], line: lineOf(token) }] : [];
  });
}
