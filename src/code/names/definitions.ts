// Finds declarations: those of a name anywhere, and the one that a mention means.
import { contains, holdsLine } from "../../base/range.ts";
import type { Mention } from "../../languages/shared/language.ts";
import { extensionOf, folderOf, nameOf } from "../../base/relative_paths.ts";
import { familyOf } from "../../languages/table.ts";
import { offsetsOf } from "../syntax/access.ts";
import { accepts, type Declaration, isCallable, isConstructor, isPrototype, isType } from "../syntax/declaration.ts";
import { type Codebase, type Declared, nearestFirst, stemOf } from "./codebase.ts";
import type { Origins } from "./origins.ts";
import { ReceiverJudge } from "./receivers.ts";
import { mayDeclare } from "./may_declare.ts";
import { isTestPath } from "../../base/file_kinds.ts";

const QUALIFIER = /\.|::|->|(?<=\w)#/;
/** Files that are parsed to find the one member that a call means. */
const MAX_CANDIDATE_FILES = 4;
const MAX_SUPERTYPE_STEPS = 4;
const SUPERTYPE = /^(?:super|base|parent)$/;

/** The declarations that `name`, `Class.name`, `module::name` or `name()` means, among those of one file. */
export function declarationsCalled(name: string, path: string, declarations: readonly Declaration[]): Declaration[] {
  const exact = declarations.filter((declaration) => declaration.name === name);
  if (exact.length > 0) return exact;
  const { word, qualifier } = partsOfName(name);
  const named = declarations.filter((declaration) => partsOfName(declaration.name).word === word);
  if (qualifier === undefined) return named;
  const members = named.filter(({ owner }) => owner === qualifier);
  if (members.length > 0) return members;
  // What belongs to no type is reached through its file, its package or what lies around it.
  const isModule = [stemOf(path), nameOf(folderOf(path))].includes(qualifier);
  const around = declarations.filter((other) => partsOfName(other.name).word === qualifier);
  return named.filter((each) => !each.owner && (isModule || around.some((other) => contains(other, each))));
}

export function partsOfName(name: string): { word: string; qualifier?: string } {
  const [word, qualifier] = name.replace(/\(\)$/, "").split(QUALIFIER).reverse();
  return { word, qualifier };
}

/** Every declaration of a name, in the files that `inScope` passes. A type has the members that it inherits. */
export async function declarationsNamed(
  code: Codebase,
  name: string,
  inScope: (path: string) => boolean,
): Promise<Declared[]> {
  const { word, qualifier } = partsOfName(name);
  const found = await declarationsSpelled(code, name, inScope);
  if (qualifier === undefined) return found;
  let types = [qualifier];
  for (let step = 0; step < MAX_SUPERTYPE_STEPS && found.length === 0; step++) {
    const supertypes = new Set<string>();
    for (const type of types) {
      for (const { declaration } of await declarationsSpelled(code, type, () => true)) {
        if (isType(declaration)) { for (const supertype of declaration.types) supertypes.add(supertype); }
      }
    }
    types = [...supertypes];
    for (const type of types) found.push(...await declarationsSpelled(code, `${type}.${word}`, inScope));
  }
  return found;
}

async function declarationsSpelled(
  code: Codebase,
  name: string,
  inScope: (path: string) => boolean,
): Promise<Declared[]> {
  const { word, qualifier } = partsOfName(name);
  const mayQualify = (path: string) => !qualifier || path.includes(qualifier) || code.holds(path, qualifier);
  const paths = code.holders(word).filter((path) => inScope(path) && mayQualify(path) && mayDeclare(code, path, word));
  const found: Declared[] = [];
  for (const [path, { declarations }] of await code.linker.analyser.get("symbols", paths, code.work)) {
    for (const declaration of declarationsCalled(name, path, declarations)) found.push({ path, declaration });
  }
  return found;
}

/** The declarations that an import or export renames, as in `export { default as name }`. */
export async function declarationsRenamed(
  code: Codebase,
  origins: Origins,
  name: string,
  inScope: (path: string) => boolean,
): Promise<Declared[]> {
  const found = new Map<Declaration, Declared>();
  const renames = (path: string) => code.languageOf(path) && code.textOf(path).includes(` as ${name}`);
  for (const renamer of code.holders(name).filter((path) => inScope(path) && renames(path))) {
    for (const { path, declaration } of await origins.of(renamer, { name, role: "import" })) {
      if (declaration && inScope(path)) found.set(declaration, { path, declaration });
    }
  }
  return [...found.values()];
}

/** What a name in this file stands for, if it is the project's own. */
export async function definitionOf(
  code: Codebase,
  origins: Origins,
  { path, mention }: { path: string; mention: Mention },
): Promise<Declared | undefined> {
  if (!code.languageOf(path)) return await definitionByName(code, path, mention);
  const found = (await origins.of(path, mention))
    .flatMap(({ path, declaration }) => declaration ? [{ path, declaration }] : []);
  // A value's member is not a free function that happens to be in reach.
  const reached = found.filter(({ declaration }) =>
    !mention.ownerTypes || declaration.owner || declaration.isExtension
  );
  const best = fitting(reached.length > 0 ? reached : await membersMeant(code, origins, path, mention), mention);
  if (!best) return undefined;
  if (await isAbstract(code, best)) return await soleImplementationOf(code, best) ?? best;
  return isPrototype(best.declaration) ? await implementationOf(code, best) ?? best : best;
}

/** Of overloads, the one that takes these arguments. */
function fitting(found: readonly Declared[], { argumentCount }: Mention): Declared | undefined {
  // A macro beside a prototype of its name stands in for it where a feature is built out.
  const real = found.filter(({ declaration }) => declaration.kind !== "macro");
  const candidates = real.some(({ declaration }) => isPrototype(declaration)) ? real : found;
  const withCode = candidates.filter(({ declaration }) => !isPrototype(declaration) && declaration.kind !== "impl");
  const takes = ({ declaration: { arity } }: Declared) =>
    arity !== undefined && argumentCount !== undefined && accepts(arity, argumentCount);
  return withCode.find(takes) ?? withCode[0] ?? candidates[0];
}

async function membersMeant(code: Codebase, origins: Origins, path: string, mention: Mention): Promise<Declared[]> {
  const { name, owner, role } = mention;
  const language = code.languageOf(path)!;
  if (owner === undefined && !language.nodes.hasImplicitSelf) return [];
  const isRare = code.isRare(name);
  const members: { member: Declared; siblings: Declaration[] }[] = [];
  for (const other of role === "call" ? await declarersOf(code, path, name) : [path]) {
    const siblings = (await code.symbolsOf(other)).declarations;
    const named = siblings.filter((declaration) =>
      declaration.name === name && (declaration.owner || declaration.kind === "method") && !isConstructor(declaration)
    );
    members.push(...named.map((declaration) => ({ member: { path: other, declaration }, siblings })));
  }
  const isOnlyOne = isRare && members.length === 1;
  const passedOver = await typeLeftBy(code, path, mention);
  const sure: Judged[] = [];
  const likely: Declared[] = [];
  for (const { member, siblings } of members) {
    if (passedOver && member.path === path && member.declaration.owner === passedOver) continue;
    const judge = new ReceiverJudge(code, origins, member, siblings);
    const certainty = await judge.certaintyOf(path, mention, isOnlyOne);
    if (certainty === "sure") sure.push({ member, judge });
    if (certainty === "likely" && isCallable(member.declaration)) likely.push(member);
  }
  if (sure.length > 0) return await inOrderOfLookup(sure, path, mention);
  // `node` is named after `Nodes` as well as `Node`. A guess between types would serve the wrong code.
  const exact = likely.filter(({ declaration }) => declaration.owner?.toLowerCase() === owner?.toLowerCase());
  if (exact.length > 0) return exact;
  return new Set(likely.map(({ declaration }) => declaration.owner)).size === 1 ? likely : [];
}

/** Of `super.name`, the type that it stands in, whose own member it does not mean. */
async function typeLeftBy(code: Codebase, path: string, mention: Mention): Promise<string | undefined> {
  const receiver = mention.owner || (mention.ownerTypes?.[0] ?? "");
  if (!SUPERTYPE.test(receiver) || !code.languageOf(path)!.nodes.self.includes(receiver)) return undefined;
  const { declarations } = await code.symbolsOf(path);
  return declarations.findLast((type) => isType(type) && holdsLine(type, mention.line))?.name;
}

interface Judged {
  member: Declared;
  judge: ReceiverJudge;
}

/** The member of the value's own type, then those that it overrides, and last those of the type's heirs. */
async function inOrderOfLookup(found: readonly Judged[], path: string, mention: Mention): Promise<Declared[]> {
  if (found.length === 1) return [found[0].member];
  const ranks = new Map<Declared, number>();
  for (const { member, judge } of found) {
    let rank = 0;
    if (await judge.isOfType(path, mention)) {
      rank++;
      for (const other of found) if (await other.judge.isInheritedBy(member)) rank++;
    }
    ranks.set(member, rank);
  }
  return [...ranks.keys()].sort((a, b) => ranks.get(b)! - ranks.get(a)!);
}

/** The few files that may declare a method which this one calls, those that it is linked to first. */
async function declarersOf(code: Codebase, path: string, name: string): Promise<string[]> {
  const linked = (await code.linksOf(path)).map(({ target }) => target);
  const holders = code.looseHolders(name);
  const beside = code.languageOf(path)!.linksByName ? code.linker.tree.filesIn(folderOf(path)) : [];
  const candidates = [path, ...nearestFirst(path, linked), ...nearestFirst(path, code.isRare(name) ? holders : beside)];
  const declarers: string[] = [];
  for (const other of new Set(candidates)) {
    if (declarers.length === MAX_CANDIDATE_FILES) break;
    const language = holders.has(other) ? code.languageOf(other) : undefined;
    if (!language || familyOf(language) !== familyOf(code.languageOf(path)!)) continue;
    // What a test declares under that name is a stand-in.
    if (isTestPath(other) && !isTestPath(path)) continue;
    if (!code.isTooLarge(other) && mayDeclare(code, other, name)) declarers.push(other);
  }
  return declarers;
}

async function isAbstract(code: Codebase, { path, declaration }: Declared): Promise<boolean> {
  if (!declaration.owner || declaration.endLine > declaration.headEndLine) return false;
  const { declarations } = await code.symbolsOf(path);
  return declarations.some(({ name, kind }) => name === declaration.owner && /^(?:interface|trait)$/.test(kind));
}

/** An interface's method says little. Where one type alone has code under its name, that is what runs. */
async function soleImplementationOf(code: Codebase, { path, declaration }: Declared): Promise<Declared | undefined> {
  const { name, owner } = declaration;
  if (!code.isRare(name)) return undefined;
  const isInReach = (other: string) => code.languageOf(other) && code.areKin(path, other) && !isTestPath(other);
  const declarers = code.holders(name).filter((other) => isInReach(other) && mayDeclare(code, other, name));
  if (declarers.length > MAX_CANDIDATE_FILES) return undefined;
  const found: Declared[] = [];
  for (const other of declarers) {
    const { declarations } = await code.symbolsOf(other);
    // Go's types fulfil an interface without naming it.
    const fulfils = (type?: string) =>
      code.languageOf(other)!.nodes.self.length === 0 ||
      declarations.some((each) => each.name === type && each.types.includes(owner!));
    for (const method of declarations.filter((each) => each.name === name && each.owner && isCallable(each))) {
      const candidate = { path: other, declaration: method };
      if (fulfils(method.owner) && !await isAbstract(code, candidate)) found.push(candidate);
    }
  }
  return found.length === 1 ? found[0] : undefined;
}

/** A definition that starts its line, as those in C do, is found without parsing the function's callers. */
async function implementationOf(code: Codebase, { path, declaration }: Declared): Promise<Declared | undefined> {
  const { name, owner } = declaration;
  const defines = (other: string) => {
    const text = code.textOf(other);
    return offsetsOf(text, name).some((start) => /[\w*]/.test(text[text.lastIndexOf("\n", start) + 1]));
  };
  const others = code.holders(name).filter((other) =>
    other !== path && code.languageOf(other) && code.areKin(path, other) && !code.isTooLarge(other) && defines(other)
  );
  for (const other of nearestFirst(path, others).slice(0, MAX_CANDIDATE_FILES)) {
    const found = (await code.symbolsOf(other)).declarations.find((candidate) =>
      candidate.name === name && candidate.owner === owner && !isPrototype(candidate)
    );
    if (found) return { path: other, declaration: found };
  }
}

/** Without a grammar, a call means the only thing of that name in its own file, or else in its language. */
async function definitionByName(code: Codebase, path: string, { name, role }: Mention): Promise<Declared | undefined> {
  if (role !== "call") return undefined;
  const isInReach = (other: string) =>
    other === path || (extensionOf(other) === extensionOf(path) && code.isRare(name));
  const found = await declarationsNamed(code, name, isInReach);
  return found.find((declared) => declared.path === path) ?? (found.length === 1 ? found[0] : undefined);
}
