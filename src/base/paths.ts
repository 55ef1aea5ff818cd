// Questions about paths that need no disk.
import { sep } from "node:path";
import { Refusal } from "./refusal.ts";
import { clip, oneLine } from "./text.ts";

/**
 * A folder as a client names it, in a path that no shell has seen. A leading "~" is the home folder. On Windows, an
 * editor's /c:/users and Git Bash's /c/users are C:/users.
 */
export function namedFolder(path: string, home: string | undefined): string {
  const expanded = home && /^~(?:$|[\\/])/.test(path) ? home + path.slice(1) : path;
  if (sep === "/") return expanded;
  return expanded.replace(/^\/(?:cygdrive\/)?([a-z])(?::|%3a)?(?:\/|$)/i, (_, drive) => `${drive.toUpperCase()}:/`);
}

/** On Windows, Deno opens a share only for a program with every permission. `absolute` is normalised. */
export function refuseNetworkShare(absolute: string): void {
  if (sep === "/" || !/^\\\\(?![?.]\\[a-z]:)/i.test(absolute)) return;
  throw new Refusal("NETWORK_SHARE", {
    problem: `${clip(oneLine(absolute), 200)} is on a network share. The runtime opens one only for a program that ` +
      "has every permission, and Elenchus gives those up.",
    next: "Use a folder on a local disk. For a folder in WSL, run Elenchus in WSL.",
  });
}

/** An absolute `path` as seen from `folder`, with "/": "." for the folder itself, undefined outside. Both are normalised. */
export function pathWithin(folder: string, path: string): string | undefined {
  if (path === folder) return ".";
  const prefix = folder.endsWith(sep) ? folder : folder + sep;
  return path.startsWith(prefix) ? withSlashes(path.slice(prefix.length)) : undefined;
}

export function withSlashes(path: string): string {
  return sep === "/" ? path : path.replaceAll(sep, "/");
}
