import { join, resolve } from "node:path";
import { ifPresent, linesAt } from "../io/files.ts";
import { unquote } from "../io/quoting.ts";

/** Git follows alternates of alternates no deeper. */
const MAX_NESTING = 5;

/** The repository's own objects folder, then those that it borrows from. */
export function objectDirsOf(commonDir: string): string[] {
  const dirs = new Set<string>();
  const visit = (dir: string, depth: number) => {
    if (dirs.has(dir)) return;
    dirs.add(dir);
    if (depth > MAX_NESTING) return;
    for (const line of linesAt(join(dir, "info", "alternates"))) {
      const alternate = resolve(dir, unquote(line));
      if (!line.startsWith("#") && holdsObjects(alternate)) visit(alternate, depth + 1);
    }
  };
  visit(join(commonDir, "objects"), 0);
  return [...dirs];
}

/** The sandbox is opened to these folders, so a line such as "/" must not count. */
function holdsObjects(dir: string): boolean {
  return ifPresent(join(dir, "pack"), Deno.statSync)?.isDirectory ?? false;
}
