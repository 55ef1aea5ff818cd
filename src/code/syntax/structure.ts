// Where a parsed file declares things: the outline, the members that it leaves out, and the functions among them.
import type { Language } from "../../languages/shared/language.ts";
import { lineOf, type Syntax, type SyntaxNode } from "../../languages/shared/syntax/node.ts";
import { withoutSigil } from "./access.ts";
import { type Declaration, isCallable, isType, isValue, type Symbols } from "./declaration.ts";
import {
  declaredNames,
  endOfLine,
  isInside,
  namesBefore,
  namesOfValue,
  type Span,
  spanOf,
  typeNames,
} from "./declared_names.ts";
import { type DefinitionNode, definitionNodes, lastLineOf } from "./outline.ts";
import { arityOf, bodyOf, parametersOf, returnedTypes } from "./signature.ts";

/** A declaration with its offsets, which are good for one text only. */
export interface Located extends Span {
  declaration: Declaration;
  nameStart: number;
  /** Its end, if it has no body. */
  bodyStart: number;
  parent?: Located;
}

export interface Structure {
  /** In the order of the text, outermost first. */
  located: Located[];
  /** Named or not, in the same order. */
  functions: Span[];
  imports: Span[];
  /** What declares or assigns a variable. */
  variables: SyntaxNode[];
}

/** A file with more is a table of data. */
const MAX_MEMBERS = 3_000;
/** `Owner::name` and `Owner.prototype.name`, outside the owner. */
const QUALIFIED = /(\w+)(?:<[^<>\n]*>)?(?:::~?|\.prototype\.)$/;
const MAX_QUALIFIER_CHARS = 120;

/** Several questions are asked of one tree, and each needs this. */
const STRUCTURES = new WeakMap<Syntax, Structure>();

export function structureOf(language: Language, syntax: Syntax): Structure {
  if (!STRUCTURES.has(syntax)) STRUCTURES.set(syntax, readStructure(language, syntax));
  return STRUCTURES.get(syntax)!;
}

export function symbolsOf(language: Language, syntax: Syntax): Symbols {
  const declarations = structureOf(language, syntax).located.map(({ declaration }) => declaration);
  return { declarations, exports: language.exportsOf?.(syntax) };
}

function readStructure(language: Language, syntax: Syntax): Structure {
  const { lambdas, imports, variables, members: memberKinds } = language.nodes;
  // One walk of the tree costs as much as a third of its parse.
  const walked = syntax.root.descendantsOfType([...lambdas, ...imports, ...variables, ...Object.keys(memberKinds)])
    .map((node) => ({ node, type: node.type }));
  const nodesOf = (types: string[]) => walked.filter(({ type }) => types.includes(type)).map(({ node }) => node);
  const definitions = definitionNodes(language, syntax);
  const named = definitions.filter(({ definition }) => isCallable(definition)).map(({ node }) => spanOf(node));
  const functions = [...named, ...nodesOf(lambdas).map(spanOf)].sort(outermostFirst);
  const outermost = withoutNested(functions);
  const members = memberNodes(language, nodesOf(Object.keys(memberKinds)), definitions, outermost);
  const all = [...definitions, ...members].map((found) => ({ ...found, ...spanOf(found.node) })).sort(outermostFirst);

  const located: Located[] = [];
  let parent: Located | undefined;
  for (const found of all) {
    // Names that one statement declares share its span, and are siblings.
    while (parent && (parent.end < found.end || (parent.start === found.start && parent.end === found.end))) {
      parent = parent.parent;
    }
    const host = spanAround(outermost, found.start);
    const isLocal = host !== undefined && (host.start < found.start || host.end > found.end);
    const next = locate(found, { parent, isLocal }, language, syntax.text);
    if (next.declaration.kind === "field" && next.declaration.owner === undefined) continue;
    located.push(parent = next);
    const parameters = isType(next.declaration) && next.declaration.arity && ownParametersOf(found, language);
    if (parameters) located.push(primaryConstructorOf(next, parameters));
  }
  const component = componentOf(language, syntax);
  if (component) located.splice(located.filter(({ start }) => start < component.start).length, 0, component);
  return { located, functions, imports: nodesOf(imports).map(spanOf), variables: nodesOf(variables) };
}

/** Not those of a function type that a type stands for. */
function ownParametersOf({ definition, node, name }: DefinitionNode, { nodes }: Language): SyntaxNode | undefined {
  if (!/^(?:class|record|struct|enum)$/.test(definition.kind)) return undefined;
  const parameters = parametersOf(node, name, bodyOf(node, name, nodes), nodes);
  return [parameters?.parent?.id, parameters?.parent?.parent?.id].includes(node.id) ? parameters : undefined;
}

/** For a type with parameters of its own, as a Kotlin class or a record has. */
function primaryConstructorOf(type: Located, parameters: SyntaxNode): Located {
  const { name: owner, arity, reach } = type.declaration;
  return { ...spanning([parameters], { name: "constructor", kind: "constructor", owner, arity, reach }), parent: type };
}

/** A component is its file's default export. All that declares its props is its signature. */
function componentOf({ props, nodes }: Language, syntax: Syntax): Located | undefined {
  const matches = props ? syntax.matches(props) : [];
  const parts = matches.flatMap((match) => match.props ?? []).sort((a, b) => a.startIndex - b.startIndex);
  if (parts.length === 0) return undefined;
  const names = parts.flatMap((part) => part.descendantsOfType(nodes.names));
  const types = typeNames(names.filter(({ text }) => text.endsWith("Props")), syntax.text);
  return spanning(parts, { name: "default", kind: "function", types });
}

/** It is all head, from the first node to the last. */
function spanning(parts: SyntaxNode[], facts: Pick<Declaration, "name" | "kind"> & Partial<Declaration>): Located {
  const first = parts[0];
  const last = parts.reduce((furthest, part) => part.endIndex > furthest.endIndex ? part : furthest);
  const [startLine, endLine] = [lineOf(first), lastLineOf(last)];
  const declaration = { types: [], ...facts, startLine, endLine, nameLine: startLine, headEndLine: endLine };
  const [start, end] = [first.startIndex, last.endIndex];
  return { declaration, start, end, nameStart: start - 1, bodyStart: end };
}

function outermostFirst(a: Span, b: Span): number {
  return a.start - b.start || b.end - a.end;
}

function withoutNested(sorted: readonly Span[]): Span[] {
  const outermost: Span[] = [];
  for (const span of sorted) if (span.start >= (outermost.at(-1)?.end ?? 0)) outermost.push(span);
  return outermost;
}

/** Of sorted spans that do not overlap, the one that holds this offset. */
function spanAround(spans: readonly Span[], offset: number): Span | undefined {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (spans[middle].end <= offset) low = middle + 1;
    else high = middle;
  }
  return spans[low] && isInside(offset, spans[low]) ? spans[low] : undefined;
}

function memberNodes(
  { nodes }: Language,
  candidates: readonly SyntaxNode[],
  definitions: readonly DefinitionNode[],
  functions: readonly Span[],
): DefinitionNode[] {
  const outlined = new Set(definitions.map(({ name }) => name.startIndex));
  const holders = candidates.filter(({ startIndex }) => !spanAround(functions, startIndex));
  const members: DefinitionNode[] = [];
  for (const holder of holders.slice(0, MAX_MEMBERS)) {
    const kind = nodes.members[holder.type];
    // The body of an enum lists its bare members itself.
    const isList = holder.firstChild?.type === "{";
    for (const name of declaredNames(holder, nodes)) {
      const isMember = !nodes.memberName || (name.startIndex === holder.startIndex && nodes.memberName.test(name.text));
      if (!isMember || outlined.has(name.startIndex)) continue;
      outlined.add(name.startIndex);
      const node = isList ? name : holder;
      const definition = { name: withoutSigil(name.text), kind, startLine: lineOf(node), endLine: lastLineOf(node) };
      members.push({ definition, node, name });
    }
  }
  return members;
}

function locate(
  { definition, node, name }: DefinitionNode,
  { parent, isLocal }: { parent: Located | undefined; isLocal: boolean },
  { nodes }: Language,
  text: string,
): Located {
  const isTest = definition.kind === "test";
  const body = isTest || node.id === name.id ? undefined : bodyOf(node, name, nodes);
  const parameters = isTest || definition.kind === "field" ? undefined : parametersOf(node, name, body, nodes);
  const bodyStart = isTest ? endOfLine(text, name.endIndex) : body?.startIndex ?? node.endIndex;
  const receiver = node.childForFieldName("receiver");

  const isAssigned = isValue(definition) || definition.kind === "type";
  let tokens = isTest ? [] : namesBefore(node, isAssigned ? endOfLine(text, bodyStart) : bodyStart, nodes);
  if (isAssigned) tokens = namesOfValue(tokens, text, name.endIndex);
  for (const part of [name, parameters, receiver]) {
    if (part) tokens = tokens.filter(({ startIndex }) => !isInside(startIndex, spanOf(part)));
  }
  const types = typeNames(tokens, text);

  const modifiers = text.slice(node.startIndex, name.startIndex);
  const declaration: Declaration = {
    ...definition,
    ...nodes.traitsOf?.(modifiers),
    nameLine: lineOf(name),
    headEndLine: lineOf(name) + text.slice(name.startIndex, bodyStart + 1).trimEnd().split("\n").length - 1,
    owner: ownerOf(definition.kind, parent) ?? qualifierOf(name, receiver, text),
    isLocal: isLocal || undefined,
    reach: nodes.reachOf?.(definition.name, modifiers),
    arity: parameters && arityOf(parameters),
    types: types.length === 0 && isCallable(definition) ? returnedTypes(body) : types,
  };
  // Where a body has no opening bracket, as in Python, it starts on the line after the head.
  if (body && !"{([".includes(text[bodyStart])) {
    declaration.headEndLine = Math.max(declaration.nameLine, Math.min(declaration.headEndLine, lineOf(body) - 1));
  }
  return { declaration, ...spanOf(node), nameStart: name.startIndex, bodyStart, parent };
}

function ownerOf(kind: string, parent: Located | undefined): string | undefined {
  if (!parent) return undefined;
  const outer = parent.declaration;
  if (outer.kind === "field") return outer.owner;
  // A function in a namespace or a Rust module is reached by a path, and a method through a value.
  const isNamespace = outer.kind === "namespace" || (outer.kind === "module" && kind !== "method");
  const isBare = kind === "constant" && !/^(?:class|interface|trait|impl|object)$/.test(outer.kind);
  return isCallable(outer) || isNamespace || isBare ? undefined : outer.name;
}

function qualifierOf(name: SyntaxNode, receiver: SyntaxNode | null, text: string): string | undefined {
  if (receiver) return /(\w+)(?:\[[^\]]*\])?\s*\)$/.exec(receiver.text)?.[1];
  return QUALIFIED.exec(text.slice(Math.max(0, name.startIndex - MAX_QUALIFIER_CHARS), name.startIndex))?.[1];
}
