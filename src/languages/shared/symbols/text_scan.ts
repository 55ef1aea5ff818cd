// Reading a file costs a small part of parsing it. These scans pick the files worth parsing, and may pick too many.
import { remember } from "../../../base/collections.ts";
import { pacer } from "../../../base/work.ts";
import type { Project } from "../language.ts";

const WORD = /[\p{L}\p{N}_]+/gu;

/** For each name, the files that seem to declare it. */
export type Declarers = ReadonlyMap<string, readonly string[]>;

type NamesIn = (text: string, path: string) => Iterable<string>;

export function scanFolder(project: Project, paths: readonly string[], namesIn: NamesIn): Declarers {
  const declarers = new Map<string, string[]>();
  for (const path of paths) scanFile(project, path, namesIn, declarers);
  return declarers;
}

/** Scans every source of the family, and lets other requests be heard meanwhile. */
export async function scanProject(project: Project, namesIn: NamesIn): Promise<Declarers> {
  const declarers = new Map<string, string[]>();
  const pace = pacer();
  for (const path of project.sources) {
    await pace();
    scanFile(project, path, namesIn, declarers);
  }
  return declarers;
}

function scanFile(project: Project, path: string, namesIn: NamesIn, declarers: Map<string, string[]>): void {
  // A piece cut from a text keeps all of that text in memory, and a copy does not.
  const names = structuredClone(new Set(namesIn(project.read(path) ?? "", path)));
  for (const name of names) remember(declarers, name, () => []).push(path);
}

/** The first group of each match. */
export function capturesOf(text: string, pattern: RegExp): string[] {
  return Array.from(text.matchAll(pattern), (match) => match[1]);
}

export function hasAnyWord(text: string, words: ReadonlySet<string>): boolean {
  return words.size > 0 && (text.match(WORD) ?? []).some((word) => words.has(word));
}
