// Questions about paths that need no disk.
import { sep } from "node:path";

/** Replaces a leading "~" with the home folder. MCP clients and git's settings hand over paths that no shell has seen. */
export function expandHome(path: string, home: string | undefined): string {
  return home && /^~(?:$|[\\/])/.test(path) ? home + path.slice(1) : path;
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
