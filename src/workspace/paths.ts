// From a path as a model writes it to a real place on the disk.
import { basename, dirname, join, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { attempt } from "../base/attempt.ts";
import { Refusal } from "../base/refusal.ts";
import { clip, listSome, oneLine } from "../base/text.ts";
import { realPathOf, statOf } from "../base/disk.ts";
import { namedFolder, pathWithin, refuseNetworkShare } from "../base/paths.ts";

const MAX_PATH_CHARS = 4096;

/** The real path of a folder that may serve as a workspace. */
export function workspaceRoot(workingDir: string, roots: readonly string[], home?: string): string {
  const written = plainPath(workingDir);
  const expanded = namedFolder(written, home);
  const absolute = attempt(() => resolve(expanded));
  refuseNetworkShare(absolute ?? expanded);
  const root = realLocation(absolute ?? expanded);
  // A mapped drive shows what it is only now.
  refuseNetworkShare(root);
  const allowed = roots.map((folder) => realPathOf(folder) ?? folder);
  if (allowed.length > 0 && !allowed.some((folder) => pathWithin(folder, root) !== undefined)) {
    throw new Refusal("OUTSIDE_ROOTS", {
      problem: `${shown(workingDir)} is outside the folders that this server may read.`,
      next: `Set workingDir to a folder in ${listSome(allowed)}, or start the server with another --root.`,
    });
  }
  const info = written ? statOf(root) : undefined;
  if (info?.isDirectory) return root;
  throw new Refusal("BAD_WORKING_DIR", {
    problem: `${shown(workingDir)} ${info ? "is not a folder" : "does not exist or cannot be read"}.`,
    next: "Give the path of the project's folder: in a tool call, its absolute path as workingDir.",
  });
}

/** The canonical relative path of something that need not exist. */
export function confine(root: string, path: string): string {
  const written = plainPath(path);
  const absolute = resolve(root, namedFolder(written, undefined));
  // On POSIX a backslash or an outer space can be part of a name, and a drive letter would pass for a folder's.
  const literal = sep === "/" && written !== path ? realPathOf(resolve(root, path)) : undefined;
  const foreign = sep === "/" && /^[a-z]:\//i.test(written);
  // Windows would contact another machine merely to resolve a UNC path.
  const remote = absolute.startsWith("\\\\") && pathWithin(root, absolute) === undefined;
  const relative = foreign || remote ? undefined : pathWithin(root, literal ?? realLocation(absolute));
  if (relative !== undefined) return relative;
  throw new Refusal("OUTSIDE_WORKSPACE", {
    problem: `${shown(path)} is outside the workspace, or is a link that leads out of it.`,
    next: `Give a path inside ${oneLine(root)}, relative to that folder.`,
  });
}

function plainPath(path: string): string {
  if (path.length > MAX_PATH_CHARS || path.includes("\0")) {
    throw new Refusal("BAD_PATH", {
      problem: `${shown(path)} is not a path: it is too long or holds a NUL character.`,
      next: "Give the path of one file or folder, such as src/app.ts.",
    });
  }
  const trimmed = path.trim();
  const local = /^file:\/\//i.test(trimmed) ? attempt(() => fileURLToPath(trimmed)) ?? trimmed.slice(7) : trimmed;
  return local.replaceAll("\\", "/");
}

/** Follows links as far as the path exists, and keeps the rest as written. */
function realLocation(absolute: string): string {
  const missing: string[] = [];
  let known = absolute;
  let real = realPathOf(known);
  while (real === undefined && dirname(known) !== known) {
    missing.unshift(basename(known));
    known = dirname(known);
    real = realPathOf(known);
  }
  return missing.reduce(childOf, real ?? known);
}

/** An accent can be one character or two, and a model does not keep the form that the disk uses. */
function childOf(folder: string, name: string): string {
  for (const form of new Set([name, name.normalize("NFC"), name.normalize("NFD")])) {
    const real = realPathOf(join(folder, form));
    if (real !== undefined) return real;
  }
  return join(folder, name);
}

function shown(path: string): string {
  return `"${clip(oneLine(path), 200)}"`;
}
