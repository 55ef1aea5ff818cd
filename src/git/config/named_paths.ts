// The files that settings name.
import { basename } from "node:path";
import { Refusal } from "../../base/refusal.ts";
import { quoted, unusableSetting } from "../io/errors.ts";
import type { GitEnv } from "./location.ts";

const PREFIX = "%(prefix)";

/** With `~` and `%(prefix)` spelled out. Undefined for a path in the home folder, where there is none. */
export function expandedPath(key: string, path: string, { home, prefix }: GitEnv): string | undefined {
  const refuse = (why: string) => unusableSetting(`${key} names ${quoted(path)}, and ${why}`, "Write the path in full");
  if (path.startsWith(`${PREFIX}/`)) {
    if (!prefix) throw refuse("git is not on the PATH");
    return prefix + path.slice(PREFIX.length);
  }
  const [tilde, user] = /^~([^\\/]*)/.exec(path) ?? [];
  if (!tilde) return path;
  if (user && user !== basename(home ?? "")) throw refuse("another user's home folder cannot be looked up");
  return home && home + path.slice(tilde.length);
}

/** A file that the sandbox withholds would look missing, and what it ignores would be served. */
export function requireGranted(key: string, path: string): void {
  if (/^\/dev\/null$|[\\/]nul$/i.test(path)) return;
  if (Deno.permissions.querySync({ name: "read", path }).state === "granted") return;
  throw new Refusal("GIT_UNREADABLE", {
    problem: `Git's ${key} names ${quoted(path)}, which Elenchus was not started with leave to read.`,
    next: "Restart it, with the repository's top folder as a --root.",
  });
}
