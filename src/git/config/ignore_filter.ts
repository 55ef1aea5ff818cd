// Tells cheaply that no pattern of an ignore file can match an entry, which is so for nearly all of them.
import { literalPattern } from "../../base/literal_pattern.ts";

export type IgnoreFilter = (folder: string, name: string) => boolean;

const PLAIN = /^!?[\w./-]+$/;

/** A pattern needs its longest literal text in the entry's name or, if it has folders, in its path. `folder` is "" or "a/b/". */
export function ignoreFilter(patterns: readonly string[]): IgnoreFilter {
  const inName: string[] = [];
  const inPath: string[] = [];
  for (const pattern of patterns) {
    const glob = pattern.replace(/^!/, "").trim().replace(/\/$/, "");
    const literals = glob.includes("/") ? inPath : inName;
    // `out` is a whole name, and no part of `layout`.
    literals.push(PLAIN.test(pattern) ? `/${glob.replace(/^\//, "")}/` : longestLiteral(glob));
  }
  const [nameTest, pathTest] = [inName, inPath].map((literals) =>
    literals.length > 0 ? literalPattern(literals, true) : undefined
  );
  return (folder, name) => (nameTest?.test(`/${name}/`) || pathTest?.test(`/${folder}${name}/`)) ?? false;
}

/** Brackets and escapes are left to the matcher, so only what stands before them counts. */
function longestLiteral(glob: string): string {
  const [plain] = glob.split(/[[\\]/, 1);
  const pieces = plain.split(/[*?\s]/).map((piece) => piece.replace(/^\/+|\/$/g, ""));
  return pieces.reduce((longest, piece) => piece.length > longest.length ? piece : longest);
}
