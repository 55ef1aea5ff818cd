import type { Link, Project } from "../shared/language.ts";
import { filesEndingIn, nearestTo } from "../shared/nearest.ts";
import { folderOf, foldersUpFrom, joinPath } from "../../base/relative_paths.ts";
import {
  anchoredPath,
  boundedPath,
  displayedPath,
  type Load,
  OWN_FILE,
  OWN_FOLDER,
  UNKNOWN,
} from "../shared/script_paths.ts";
import { lineOf, type SyntaxNode } from "../shared/syntax/node.ts";

export type PhpInclude = Omit<Load, "written">;

const MAX_NESTING = 16;
const CONSTANTS: ReadonlyMap<string, string> = new Map([
  ["__FILE__", OWN_FILE],
  ["__DIR__", OWN_FOLDER],
  ["DIRECTORY_SEPARATOR", "/"],
]);
/** What Composer installs is absent from a fresh checkout. */
const INSTALLED = /(?:^|\/)vendor\//;

export function includeOf(expression: SyntaxNode): PhpInclude {
  return { path: displayedPath(valueOf(expression.lastNamedChild, 0)).replace(/\\+/g, "/"), line: lineOf(expression) };
}

function valueOf(node: SyntaxNode | null | undefined, depth: number): string {
  if (!node || depth > MAX_NESTING) return UNKNOWN;
  const inner = (child: SyntaxNode | null | undefined) => valueOf(child, depth + 1);
  switch (node.type) {
    case "string_content":
    case "escape_sequence":
      return boundedPath(node.text);
    case "name":
      return CONSTANTS.get(node.text) ?? UNKNOWN;
    case "string":
    case "encapsed_string":
    case "parenthesized_expression":
    case "argument":
      return boundedPath(node.namedChildren.map(inner).join(""));
    case "binary_expression":
      // `require "a.php" or die()` is parsed with the `or` inside.
      return node.childForFieldName("operator")?.text === "."
        ? boundedPath(inner(node.firstNamedChild) + inner(node.lastNamedChild))
        : inner(node.firstNamedChild);
    case "function_call_expression": {
      const name = node.firstNamedChild!.text.replace("\\", "");
      const [path, levels] = node.lastNamedChild!.namedChildren;
      if (name === "realpath") return inner(path);
      const count = Number(levels?.text ?? 1);
      return name === "dirname" && count >= 1 && count <= MAX_NESTING ? inner(path) + "/..".repeat(count) : UNKNOWN;
    }
    default:
      return UNKNOWN;
  }
}

/** The include path and the working folder are not known, so a relative path may start from any folder above. */
export function includeLinks({ path, line }: PhpInclude, importer: string, project: Project): Link[] {
  const exact = anchoredPath(path, importer);
  const ending = path.slice(path.lastIndexOf(UNKNOWN) + 1).replace(/^(?:\/\.\.)*\//, "");
  const isComputed = path.lastIndexOf(UNKNOWN) > 0 && !path.includes(`${UNKNOWN}/`) || path.includes(OWN_FILE);
  if (!exact && (isComputed || path.startsWith("/") || !/\w\.\w+$/.test(ending))) return [];
  const guesses = exact ? [exact] : foldersUpFrom(folderOf(importer)).map((folder) => joinPath(folder, ending));
  const found = guesses.find((guess) => project.exists(guess));
  if (found) return project.has(found) ? [{ target: found, line }] : [];
  const target = exact ? undefined : nearestTo(importer, filesEndingIn(project, joinPath(ending)));
  if (target) return [{ target, line }];
  return INSTALLED.test(path) || exact?.startsWith("..") ? [] : [{ unresolved: exact ?? ending, line }];
}
