import { maskSecrets } from "../../secrets/mask.ts";
import { lineOf, type Syntax } from "../shared/syntax/node.ts";

export interface CssImport {
  specifier: string;
  line: number;
}

/** Found as text and confirmed by the tree, because the grammar stumbles on `layer()` and `supports()`. */
const IMPORT = /@import\s*(?:url\(\s*)?(?:"([^"\n]{1,1000})"|'([^'\n]{1,1000})'|([^\s"'();]{1,1000}))/gi;
const REMOTE = /^(?:[a-z][a-z0-9+.-]*:|\/\/)/i;

/** Text that looks like an import, and may yet be inside a comment or a string. */
export function possibleCssImportsIn(text: string): { specifier: string; start: number }[] {
  return [...text.matchAll(IMPORT)]
    .map((match) => ({ specifier: match[1] ?? match[2] ?? match[3], start: match.index }))
    .filter(({ specifier }) => !REMOTE.test(specifier));
}

export function extractCss({ text, root }: Syntax): CssImport[] {
  return possibleCssImportsIn(text).flatMap(({ specifier, start }) => {
    const token = root.descendantForIndex(start, start + 1);
    if (!token || /comment|string/.test(token.type)) return [];
    return [{ specifier: specifier.includes("?") ? maskSecrets(specifier) : specifier, line: lineOf(token) }];
  });
}
