import type { Work } from "../../base/work.ts";
import { nameOf } from "../../languages/shared/paths.ts";
import type { Linker } from "./linker.ts";

/**
 * In C the callers of a function include the header that declares it, and not the file that defines it. This gives,
 * for each word, the headers in the reach of `path` that declare it. The file's own header goes before any other, and
 * stands for a word that none declares any more.
 */
export async function declaringHeaders(
  linker: Linker,
  path: string,
  work: Work,
): Promise<(word: string, isDefined: boolean) => string[]> {
  const reached = new Set([path]);
  for (const file of reached) {
    for (const link of (await linker.linksFrom([file], work)).get(file) ?? []) {
      if ("target" in link) reached.add(link.target);
    }
  }
  const outlines = await linker.analyser.get("outline", [...reached].slice(1), work);
  const isOwn = (header: string) => nameOf(header).split(".")[0] === nameOf(path).split(".")[0];
  return (word: string, isDefined: boolean): string[] => {
    const headers = [...outlines.keys()];
    const declaring = headers.filter((header) =>
      outlines.get(header)!.some(({ kind, name }) => kind === "declaration" && name === word)
    );
    if (declaring.length === 0) return isDefined ? [] : headers.filter(isOwn);
    return declaring.some(isOwn) ? declaring.filter(isOwn) : declaring;
  };
}
