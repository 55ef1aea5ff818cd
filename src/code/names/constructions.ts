// The calls of a constructor that do not spell its class and a bracket: `super(a)`, `cls(a)`, `Cart::new`, and the
// calls of an alias, or of an heir that has no constructor of its own.
import { holdsLine } from "../../base/range.ts";
import { matchAt } from "../../base/sticky.ts";
import type { Mention } from "../../languages/shared/language.ts";
import { offsetsOf } from "../syntax/access.ts";
import { type Declaration, declarationAround, isCallable, isConstructor, isType } from "../syntax/declaration.ts";
import { isWholeValue } from "./aliases.ts";
import type { Codebase, Declared } from "./codebase.ts";
import type { Use } from "./uses.ts";

/** The words that call a constructor from an heir's constructor, and from its own class. */
interface Words {
  fromHeir: string[];
  fromOwn: string[];
}

/** By the constructor's name, which tells its language. */
const WORDS = new Map<string, Words>([
  ["__init__", { fromHeir: ["__init__"], fromOwn: ["cls"] }],
  ["__new__", { fromHeir: ["__new__"], fromOwn: ["cls"] }],
  ["__construct", { fromHeir: ["__construct"], fromOwn: ["self", "static"] }],
  ["initialize", { fromHeir: ["super"], fromOwn: ["new"] }],
]);
const USUAL_WORDS: Words = { fromHeir: ["super", "base"], fromOwn: ["this"] };

/** After the name of a class: `Cart::new` and `Cart cart = new(a)`. */
const CONSTRUCTS = /::new\b|\??\s+\w+\s*=\s*new\s*\(/y;
/** The same inside a function, where `Cart cart(a)` declares no other function. */
const CONSTRUCTS_LOCAL = /\s+\w+\s*[({]/y;
const MAKER = /\bmake_\w+<[\w:]*$/;

/** Whether a mention of a class that is no call still leads to its constructor. */
export async function leadsToConstructor(code: Codebase, path: string, mention: Mention): Promise<boolean> {
  const { name, line } = mention;
  if (await heirAt(code, path, mention)) return true;
  const within = declarationAround((await code.symbolsOf(path)).declarations, line);
  if (isAlias(code, { ...mention, path }, within)) return true;
  const mayDeclareLocal = code.languageOf(path)?.declaresInHeaders && within && isCallable(within) &&
    line > within.headEndLine;
  const text = code.linesOf(path)[line - 1] ?? "";
  return offsetsOf(text, name).some((start) =>
    matchAt(CONSTRUCTS, text, start + name.length) || MAKER.test(text.slice(0, start)) ||
    (mayDeclareLocal && matchAt(CONSTRUCTS_LOCAL, text, start + name.length))
  );
}

function isAlias(code: Codebase, use: Pick<Use, "path" | "name" | "line" | "role">, within?: Declaration): boolean {
  return within !== undefined && !isCallable(within) && isWholeValue(code, use, within);
}

/** The type whose head names this class as a supertype. */
async function heirAt(code: Codebase, path: string, { name, line, role }: Pick<Use, "name" | "line" | "role">) {
  if (role !== "read") return undefined;
  const { declarations } = await code.symbolsOf(path);
  const text = code.linesOf(path)[line - 1] ?? "";
  const heir = declarations.findLast((type) =>
    isType(type) && type.kind !== "type" && type.nameLine <= line && line <= type.headEndLine &&
    type.types.includes(name)
  );
  // In `extends List<Cart>` and `Generic[Cart]` it is only an argument.
  const isArgument = (start: number) => /\w[<[][^>\]]*$/.test(text.slice(0, start));
  return offsetsOf(text, name).every(isArgument) ? undefined : heir;
}

/**
 * Turns the uses of a constructor's class into those of the constructor. `inherited` is the constructor as each alias
 * has it, and each heir that declares none. Their uses count too.
 */
export async function constructionsAmong(
  code: Codebase,
  { path: home, declaration }: Declared,
  ofClass: readonly Use[],
): Promise<{ uses: Use[]; inherited: Declared[] }> {
  const { name, kind, owner } = declaration;
  const { fromHeir, fromOwn } = WORDS.get(name) ?? USUAL_WORDS;
  const ownTypes = (await code.symbolsOf(home)).declarations.filter((type) => isType(type) && type.name === owner);
  const uses = (await callsIn(code, home, ownTypes, fromOwn)).filter(({ isBare }) => isBare).map(({ use }) => use);
  const inherited: Declared[] = [];
  for (const use of ofClass) {
    const { path, depth, within } = use;
    if (within && isAlias(code, use, within)) {
      inherited.push({
        path,
        declaration: { ...within, name: name === owner ? within.name : name, kind, owner: within.name },
      });
      continue;
    }
    const heir = await heirAt(code, path, use);
    if (!heir) {
      uses.push(use);
      continue;
    }
    const { declarations } = await code.symbolsOf(path);
    const constructors = declarations.filter((other) => other.owner === heir.name && isConstructor(other));
    for (const call of await callsIn(code, path, constructors, fromHeir)) uses.push({ ...call.use, depth });
    // Where a constructor bears the name of its class, no heir has it.
    if (name !== owner && !constructors.some((other) => other.name === name)) {
      inherited.push({ path, declaration: { ...heir, name, kind, owner: heir.name } });
    }
  }
  return { uses, inherited };
}

async function callsIn(
  code: Codebase,
  path: string,
  hosts: readonly Declaration[],
  words: readonly string[],
): Promise<{ use: Use; isBare: boolean }[]> {
  const held = words.filter((word) => hosts.length > 0 && code.holds(path, word));
  if (held.length === 0) return [];
  const mentions = (await code.linker.analyser.mentions(new Map([[path, new Set(held)]]), code.work)).get(path);
  const { declarations } = await code.symbolsOf(path);
  const calls: { use: Use; isBare: boolean }[] = [];
  for (const { name, line, endLine, role, owner, argumentCount } of held.flatMap((word) => mentions?.get(word) ?? [])) {
    // Ruby's `super` needs no brackets.
    const isCall = role === "call" || (name === "super" && hosts[0].name === "initialize");
    if (!isCall || !hosts.some((host) => holdsLine(host, line))) continue;
    const place = { path, line, endLine, within: declarationAround(declarations, line), depth: 0 };
    const isInTest = await code.isInTest(path, line);
    const use: Use = { ...place, name, role: "call", argumentCounts: [argumentCount], isInTest, certainty: "sure" };
    calls.push({ use, isBare: owner === undefined });
  }
  return calls;
}
