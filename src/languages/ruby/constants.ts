import { lineOf, type Syntax, type SyntaxNode } from "../shared/syntax/node.ts";
import { Nesting } from "../shared/syntax/walk.ts";

export interface Constants {
  /** Full names of the classes, modules and constants that the file defines or reopens. */
  defines: string[];
  /** The first use of each name in each scope, as [enclosing class or module, name as written, line]. */
  uses: [string, string, number][];
}

const MAX_NAME_CHARS = 200;
const CONSTANT_PATH = /^(?:::)?[A-Z]\w*(?:::[A-Z]\w*)*$/;

export function constantsOf({ root, text }: Syntax): Constants {
  const defines = new Set<string>();
  const uses = new Map<string, [string, string, number]>();
  const scopes = new Nesting("");
  const nameOf = (node: SyntaxNode) => node.endIndex - node.startIndex > MAX_NAME_CHARS ? "" : node.text;
  let readUpTo = 0;
  for (const node of root.descendantsOfType(["class", "module", "scope_resolution", "constant"])) {
    if (node.startIndex < readUpTo || !node.isNamed) continue;
    const scope = scopes.around(node);
    const opened = node.type === "class" || node.type === "module" ? node.childForFieldName("name") : null;
    const name = nameOf(opened ?? node);
    if (!CONSTANT_PATH.test(name)) continue;
    readUpTo = (opened ?? node).endIndex;
    const fullName = qualified(scope, name).slice(-MAX_NAME_CHARS);
    if (opened) scopes.enter(node, fullName);
    if (opened || /^ ?=[^=~>]/.test(text.slice(readUpTo, readUpTo + 3))) defines.add(fullName);
    else if (!uses.has(`${scope} ${name}`)) uses.set(`${scope} ${name}`, [scope, name, lineOf(node)]);
  }
  return { defines: [...defines], uses: [...uses.values()] };
}

export function qualified(scope: string, name: string): string {
  if (name.startsWith("::")) return name.slice(2);
  return scope ? `${scope}::${name}` : name;
}
