// Under which conditions a line is built at all. Code that moves can leave some behind, or come under others.
import { clip } from "../base/text.ts";
import { constraintIn, constraintOf } from "./go/constraints.ts";
import { directiveIn } from "./shared/conditionals.ts";

const PREPROCESSED = /\.(?:[ch](?:c|h|pp|xx|\+\+)?|cuh?|in[lo]|[it]pp|mm?|csx?|swift)$/i;
const MAX_SHOWN_CHARS = 300;

/** Outermost first, each as it is written. With no lines, those that the name of the file sets. */
export function buildConditionsAt(path: string, lines: readonly string[] = [], line = 1): string[] {
  if (path.endsWith(".go")) return goConstraints(path, lines);
  if (path.endsWith(".rs")) return rustAttributes(lines, line);
  return isPreprocessed(path) ? openDirectives(lines, line) : [];
}

export function isPreprocessed(path: string): boolean {
  return PREPROCESSED.test(path);
}

/** In words, or undefined if they are the same. */
export function changeOfConditions(was: readonly string[], now: readonly string[]): string | undefined {
  const [before, after] = [was, now].map((conditions) => clip(conditions.join(", "), MAX_SHOWN_CHARS) || "none");
  return was.join() === now.join() ? undefined : `build conditions were ${before}, and are now ${after}`;
}

function goConstraints(path: string, lines: readonly string[]): string[] {
  const header = lines.slice(0, Math.max(0, lines.findIndex((text) => text.startsWith("package "))));
  const constraint = constraintOf(path, constraintIn(header.join("\n")));
  const conditions = constraint ? [`go:build ${constraint}`] : [];
  return path.endsWith("_test.go") ? [...conditions, "go test"] : conditions;
}

/** Those of the file, and of the line's own item and each that it is indented under. */
function rustAttributes(lines: readonly string[], line: number): string[] {
  const attributes: string[] = [];
  let indent = lines[line - 1]?.search(/\S/) ?? 0;
  let isAboveItem = true;
  for (const text of lines.slice(0, line - 1).reverse()) {
    const depth = text.search(/\S/);
    if (depth < 0 || /^\s*\/\//.test(text)) continue;
    if (/^\s*#!?\[/.test(text)) {
      const applies = isAboveItem || (depth <= indent && text.includes("#!["));
      if (applies && /\[cfg\(/.test(text)) attributes.unshift(text.trim());
      continue;
    }
    isAboveItem = depth < indent;
    indent = Math.min(indent, depth);
  }
  return attributes;
}

function openDirectives(lines: readonly string[], line: number): string[] {
  const open: string[] = [];
  for (const [index, text] of lines.slice(0, line - 1).entries()) {
    const word = directiveIn(text)?.word;
    if (word === "endif") open.pop();
    else if (word === "if") open.push(isIncludeGuard(text, lines[index + 1]) ? "" : text.trim());
    else if (word) open.push(`${open.pop() ?? ""} ${text.trim()}`);
  }
  return open.filter(Boolean);
}

function isIncludeGuard(text: string, next = ""): boolean {
  const name = /^#ifndef (\w+)/.exec(text)?.[1];
  return name !== undefined && next.trim() === `#define ${name}`;
}
