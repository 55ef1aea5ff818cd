// Scripts compute the paths that they load. `extract` does not know where its file is, so it works such a path out
// with a mark for the file itself, and the resolver puts the real path in.
import { wholePathMatcher } from "../../base/glob.ts";
import { maskSecrets } from "../../secrets/mask.ts";
import { type Binding, EVERY, type ResolvedLink } from "./language.ts";
import { joinPath } from "../../base/relative_paths.ts";
import type { Syntax } from "./syntax/node.ts";

export const OWN_FILE = "\u0001";
export const OWN_FOLDER = `${OWN_FILE}/..`;
/** A part that is known only at run time. */
export const UNKNOWN = "\u0002";
/** A longer expression is not worked out, which also stops variables that double in length. */
export const MAX_PATH_CHARS = 400;

/** Whatever a loaded file defines is visible to the loader, and to those that load it in turn. */
export const ALL_NAMES: Binding[] = [{ name: EVERY, local: EVERY, exported: EVERY }];

export function loadOf(target: string, line: number): ResolvedLink {
  return { target, line, bindings: ALL_NAMES };
}

export function boundedPath(path: string): string {
  return path.length > MAX_PATH_CHARS ? UNKNOWN : path;
}

/** The workspace path of a computed one, if that starts from the file itself and is wholly known. */
export function anchoredPath(computed: string, importer: string): string | undefined {
  if (!computed.startsWith(`${OWN_FILE}/`) || computed.includes(UNKNOWN)) return undefined;
  return joinPath(importer, computed.slice(OWN_FILE.length));
}

/** The known end of a path that is relative, or starts in an unknown folder. */
export function knownEndOf(computed: string): string | undefined {
  const ending = computed.startsWith(`${UNKNOWN}/`) ? computed.slice(2) : computed;
  return ending.includes(UNKNOWN) || ending.includes(OWN_FILE) ? undefined : ending;
}

/** The files with this ending that a glob matches. */
export function filesMatching(files: readonly string[], pattern: string, ending: string): string[] {
  const matches = wholePathMatcher(joinPath(pattern));
  return files.filter((path) => path.endsWith(ending) && matches(path));
}

/** An expression as a report may show it. */
export function displayedPath(expression: string): string {
  return maskSecrets(expression.slice(0, MAX_PATH_CHARS).replace(/["']/g, ""));
}

/**
 * After a syntax error, statements may be missing from the tree. This finds them as text, where it is code and no
 * `parsed` one stands.
 */
export function strayStatements(
  { root, text }: Syntax,
  statement: RegExp,
  parsed: readonly { line: number }[] = [],
): { text: string; line: number }[] {
  if (!root.hasError) return [];
  const taken = new Set(parsed.map(({ line }) => line));
  return [...text.matchAll(statement)].flatMap((match) => {
    const start = match.index + match[0].search(/\S/);
    const token = root.descendantForIndex(start, start + 1);
    if (!token || /comment|string|heredoc/.test(token.type)) return [];
    const line = token.startPosition.row + text.slice(token.startIndex, start).split("\n").length;
    return taken.has(line) ? [] : [{ text: match[0].trim(), line }];
  });
}

/** A statement that loads a file. */
export interface Load {
  /** As far as it could be worked out, with the marks above. */
  path: string;
  written: string;
  line: number;
}
