// Judges whether `something.name` means the member of one type. Types are not inferred: the evidence is the names
// beside the place that declares `something`, and what those names lead to.
import { remember } from "../../base/collections.ts";
import { contains } from "../../base/range.ts";
import { EVERY, type Mention } from "../../languages/shared/language.ts";
import { folderOf } from "../../base/relative_paths.ts";
import { offsetsOf, withoutSigil } from "../syntax/access.ts";
import { accepts, type Declaration, isCallable, isType } from "../syntax/declaration.ts";
import { plainMentions } from "../syntax/plain_reading.ts";
import { type Codebase, type Declared, nearestFirst, stemOf } from "./codebase.ts";
import type { Origins } from "./origins.ts";
import { isCommonMember, isDistinctive, isNamedAfter } from "./words.ts";
import { mayDeclare } from "./may_declare.ts";

/**
 * - `sure`: imports or declarations lead to it.
 * - `likely`: the value is named after its type, or nothing else has such a distinctive name.
 * - `possible`: nothing says whose member this is.
 * - `by-name`: one of the two files has no grammar, so only the word was seen.
 */
export type Certainty = "sure" | "likely" | "possible" | "by-name";

/**
 * What a name in a declaration turned out to be, the most telling first. A `maker` has the name of a method that gives
 * this type, which says nothing beside a dependency's type: `Pattern.compile` is not the project's `Regex.compile`.
 */
const LEADS = ["this-type", "foreign-type", "maker", "other-type", "unknown"] as const;
type Lead = typeof LEADS[number];

/** From a value to its factory, to what that returns, and up through its supertypes. */
const MAX_HOPS = 5;
const MAX_MAKER_FILES = 3;
/** Ruby's modules and PHP's traits, inside a class. */
const MIXIN = /^[ \t]+(?:include|prepend|use) [\w:\\, ]+;?$/gm;
/** A line of a Go struct or interface that holds only a type. */
const EMBEDDED = /^\s*\*?(?:\w+\.)?(\w+)(?:\[.*\])?\s*(?:$|`|\/\/)/;
const SAYS_NOTHING = /^(?:[A-Z]\d?|Any|Optional|Object|Self|None|Promise|Partial|Readonly|Override|[A-Z\d_]+)$/;

export class ReceiverJudge {
  readonly #code: Codebase;
  readonly #origins: Origins;
  readonly #member: Declared;
  readonly #type: string;
  readonly #supertypes: string[];
  readonly #isInterface: boolean;
  readonly #leads = new Map<string, Promise<Lead>>();
  #mixins?: string;

  /** `siblings` are the declarations of the member's own file. */
  constructor(code: Codebase, origins: Origins, member: Declared, siblings: readonly Declaration[]) {
    const { path, declaration } = member;
    this.#code = code;
    this.#origins = origins;
    this.#member = member;
    // The methods of an object that a function returns are known by that function.
    const host = siblings.find((other) => other.name !== declaration.name && contains(other, declaration));
    this.#type = declaration.owner ?? host?.name ?? stemOf(path);
    const owners = siblings.filter(({ name }) => name === this.#type);
    this.#supertypes = owners.flatMap(({ types }) => types).filter((type) => /^\p{Lu}/u.test(type))
      .filter((type) => type !== this.#type && !SAYS_NOTHING.test(type));
    this.#isInterface = owners.some(({ kind }) => kind === "interface");
  }

  get typeName(): string {
    return this.#type;
  }

  /** `isOnlyOne` says that nothing else in the project was seen to declare this name. */
  async certaintyOf(path: string, mention: Mention, isOnlyOne: boolean): Promise<Certainty | undefined> {
    const { name, owner, role } = mention;
    const { hasImplicitSelf } = this.#code.languageOf(path)?.nodes ?? {};
    const isUnique = isOnlyOne && isDistinctive(name);
    if (role === "import") return undefined;
    if (role === "declaration") return await this.#asOverride(path, mention);
    // An extension that a type declares is called on other values, wherever it is in scope.
    if (this.#member.declaration.isExtension && role !== "key") {
      const isInScope = this.#isImported(path, name, this.#type) || await this.#isInHeir(path, mention.line);
      return isInScope ? "sure" : undefined;
    }
    const isBare = owner === undefined && role !== "key";
    if (isBare && !hasImplicitSelf) return undefined;
    if (this.#isOnSelf(path, mention)) {
      if (await this.#isInHeir(path, mention.line) || (isBare && this.#isImported(path, name, this.#type))) {
        return "sure";
      }
      return isUnique || await this.#isInAncestor(path, mention.line) ? "likely" : undefined;
    }

    const lead = mostTelling(await Promise.all(hintsOf(mention).map((hint) => this.#leadOf(path, hint, 0))));
    const supertypes = await this.#tellingSupertypes();
    if (lead === "this-type" || lead === "maker" || hintsOf(mention).some((hint) => supertypes.includes(hint))) {
      return "sure";
    }
    if (!this.#isPlausible(mention) || await this.#isForeign(path, mention)) return undefined;
    if (lead !== "unknown") return isUnique ? "possible" : undefined;
    const value = owner || (role === "key" ? "" : mention.ownerTypes?.[0] ?? "");
    // Any `iter` has a `next`, so with such a member the file must name the type as well.
    const isNamedHere = (type: string) => !isCommonMember(name) || this.#code.looseHolders(type).has(path);
    if (isUnique || [this.#type, ...supertypes].some((type) => isNamedAfter(value, type) && isNamedHere(type))) {
      return "likely";
    }
    const isHandedIn = role !== "key" && (mention.ownerTypes !== undefined || mention.root !== undefined);
    const isAlone = isOnlyOne && isHandedIn && !isCommonMember(name);
    const isNear = this.#code.holds(path, this.#type) || (isHandedIn && folderOf(path) === folderOf(this.#member.path));
    return isAlone || isNear ? "possible" : undefined;
  }

  /** Whether the value has this type or an heir of it. A use is as sure where it only has one of its supertypes. */
  async isOfType(path: string, mention: Mention): Promise<boolean> {
    if (this.#isOnSelf(path, mention)) return await this.#isInHeir(path, mention.line);
    const leads = await Promise.all(hintsOf(mention).map((hint) => this.#leadOf(path, hint, 0)));
    return leads.includes("this-type") || leads.includes("maker");
  }

  async isInheritedBy({ path, declaration: { owner } }: Declared): Promise<boolean> {
    return owner !== undefined && owner !== this.#type && await this.#leadOf(path, owner, 0) === "this-type";
  }

  #isOnSelf(path: string, { owner, ownerTypes, role }: Mention): boolean {
    if (owner === undefined && role !== "key") return true;
    return this.#code.languageOf(path)?.nodes.self.includes(withoutSigil(owner || (ownerTypes?.[0] ?? ""))) ?? false;
  }

  /** Every `Iterator` has a `next`. For such a member, only a supertype of the project's own leads to this one. */
  async #tellingSupertypes(): Promise<string[]> {
    if (!isCommonMember(this.#member.declaration.name)) return this.#supertypes;
    const own: string[] = [];
    for (const name of this.#supertypes) {
      const origins = await this.#origins.of(this.#member.path, { name, owner: EVERY, role: "read" });
      if (origins.some(({ declaration }) => declaration)) own.push(name);
    }
    return own;
  }

  /** Without a known receiver, a method must be called, and with arguments that it takes. */
  #isPlausible({ role, argumentCount }: Mention): boolean {
    const { declaration } = this.#member;
    if (!isCallable(declaration)) return true;
    if (role === "key" || role === "write") return false;
    return argumentCount === undefined || !declaration.arity || accepts(declaration.arity, argumentCount);
  }

  /** `prisma.booking.create` starts at an import, and so does `path.join`. Neither led to the type. */
  async #isForeign(path: string, { owner, root, ownerTypes }: Mention): Promise<boolean> {
    const start = root ?? (ownerTypes ? undefined : owner);
    if (!start || start === this.#type) return false;
    const origins = await this.#origins.of(path, { name: start, role: "read" });
    if (origins.some(({ depth }) => depth === 0)) return false;
    if (origins.some(({ declaration }) => declaration)) return root !== undefined && !isDistinctive(owner ?? "");
    const isBound = (await this.#code.linksOf(path)).some(({ bindings }) =>
      bindings?.some(({ local }) => local === start)
    );
    return isBound || this.#isImported(path, start);
  }

  #isImported(path: string, name: string, from = ""): boolean {
    const text = this.#code.textOf(path);
    return text.includes(from) && plainMentions(text, name).some(({ role }) => role === "import");
  }

  async #asOverride(path: string, { name, line }: Mention): Promise<Certainty | undefined> {
    const { declarations } = await this.#code.symbolsOf(path);
    const other = declarations.find((declaration) => declaration.name === name && declaration.nameLine === line);
    if (!other || (path === this.#member.path && other.owner === this.#member.declaration.owner)) return undefined;
    if (other.owner && this.#supertypes.includes(other.owner)) return "sure";
    if (other.owner && await this.#leadOf(path, other.owner, 0) === "this-type") return "sure";
    // Go's types and JavaScript's objects fulfil an interface without naming it.
    const { arity } = this.#member.declaration;
    return this.#isInterface && arity && JSON.stringify(arity) === JSON.stringify(other.arity) ? "possible" : undefined;
  }

  async #isInHeir(path: string, line: number): Promise<boolean> {
    if (path === this.#member.path && !this.#member.declaration.owner) return true;
    for (const type of await this.#typesAround(path, line)) {
      if (await this.#leadOf(path, type, 0) === "this-type") return true;
    }
    return false;
  }

  /** A base class or a mixin calls what its heirs define. */
  async #isInAncestor(path: string, line: number): Promise<boolean> {
    const innermost = (await this.#typesAround(path, line)).at(-1);
    if (!innermost) return false;
    this.#mixins ??= this.#code.textOf(this.#member.path).match(MIXIN)?.join(" ") ?? "";
    return this.#supertypes.includes(innermost) || offsetsOf(this.#mixins, innermost).length > 0;
  }

  /** Outermost first. */
  async #typesAround(path: string, line: number): Promise<string[]> {
    const { declarations } = await this.#code.symbolsOf(path);
    const around = declarations.filter((declaration) => contains(declaration, { startLine: line, endLine: line }));
    return [
      ...new Set(around.flatMap((declaration) => isType(declaration) ? declaration.name : declaration.owner ?? [])),
    ];
  }

  #leadOf(path: string, name: string, hops: number): Promise<Lead> {
    return remember(this.#leads, `${path}\n${name}\n${hops}`, async (): Promise<Lead> => {
      if (hops > MAX_HOPS || (name !== this.#type && SAYS_NOTHING.test(name))) return "unknown";
      const origins = await this.#origins.of(path, { name, owner: EVERY, role: "read" });
      const declared = origins.flatMap(({ path, declaration }) => declaration ? [{ path, declaration }] : []);
      if (declared.some((found) => this.#isTheType(found))) return "this-type";
      if (declared.length === 0) {
        if (name === this.#type) return "this-type";
        if (await this.#isMethodThatGivesIt(name)) return "maker";
        return /^\p{Lu}/u.test(name) ? "foreign-type" : "unknown";
      }
      const further: Lead[] = [];
      // A namesake of the type may name itself, as in `Path : Comparable<Path>`, so only the count ends the search.
      for (const { path, declaration } of declared) {
        const embedded = await this.#embeddedIn({ path, declaration });
        for (const type of [...declaration.types, ...embedded]) further.push(await this.#leadOf(path, type, hops + 1));
      }
      const lead = mostTelling(further);
      return lead !== "this-type" && declared.some(({ declaration }) => isType(declaration)) ? "other-type" : lead;
    });
  }

  /** A Go type has the members of the types that it embeds, bar those that it declares itself. */
  async #embeddedIn({ path, declaration }: Declared): Promise<string[]> {
    if (this.#code.languageOf(path)?.id !== "go" || !isType(declaration)) return [];
    const body = this.#code.linesOf(path).slice(declaration.nameLine, declaration.endLine);
    const embedded = body.flatMap((line) => EMBEDDED.exec(line)?.[1] ?? []);
    if (embedded.length === 0) return [];
    const { name } = this.#member.declaration;
    const beside = this.#code.holders(name).filter((other) => folderOf(other) === folderOf(path));
    for (const other of beside.filter((other) => mayDeclare(this.#code, other, name))) {
      const { declarations } = await this.#code.symbolsOf(other);
      if (declarations.some((own) => own.name === name && own.owner === declaration.name)) return [];
    }
    return embedded;
  }

  /** No import leads to a method, as in `config.Auth()`, so it is sought in the nearest files that name the type too. */
  async #isMethodThatGivesIt(name: string): Promise<boolean> {
    if (isCommonMember(name)) return false;
    const declaresIt = (path: string) => this.#code.languageOf(path) && mayDeclare(this.#code, path, name);
    const holders = this.#code.holders(this.#type).filter((path) => this.#code.looseHolders(name).has(path));
    const methods: Declaration[] = [];
    for (const path of nearestFirst(this.#member.path, holders).slice(0, MAX_MAKER_FILES).filter(declaresIt)) {
      const { declarations } = await this.#code.symbolsOf(path);
      methods.push(...declarations.filter((other) => other.name === name && other.owner && isCallable(other)));
    }
    return methods.length > 0 && methods.every(({ types }) => types.includes(this.#type));
  }

  /** A type's methods may lie in other files than it does: in its folder, behind a header, or in a Rust `impl`. */
  #isTheType({ path, declaration }: Declared): boolean {
    if (declaration.name !== this.#type) return false;
    const home = this.#member.path;
    const language = this.#code.languageOf(home);
    if (path === home || language?.declaresInHeaders || declaration.isPlatformVariant) return true;
    return language?.linksByName === true && (folderOf(path) === folderOf(home) || declaration.kind === "impl");
  }
}

function mostTelling(leads: readonly Lead[]): Lead {
  return LEADS.find((lead) => leads.includes(lead)) ?? "unknown";
}

function hintsOf({ owner, ownerTypes = [], root }: Mention): string[] {
  // `Cart.new.total` and `Cart::empty().total()` start at the type that they give.
  const maker = root && (owner === "" || owner === "new") && /^\p{Lu}/u.test(root) ? [root] : [];
  return [...owner ? [owner] : [], ...ownerTypes, ...maker];
}
