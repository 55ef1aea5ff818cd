// Workspace-relative paths, whose root folder is ".". These run once for each candidate of each import, so they
// avoid the general cases that node:path pays for.

/** A segment that is empty, "." or "..". */
const NOT_NORMAL = /(?:^|\/)\.{0,2}(?:\/|$)/;

export function folderOf(path: string): string {
  const slash = path.lastIndexOf("/");
  return slash < 0 ? "." : path.slice(0, slash);
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** With the dot, or "" if there is none. A leading dot starts a name, not an extension. */
export function extensionOf(path: string): string {
  const dot = path.lastIndexOf(".");
  return dot > path.lastIndexOf("/") + 1 ? path.slice(dot) : "";
}

/** Joins and normalises. A result outside the workspace starts with "..". */
export function joinPath(...parts: string[]): string {
  const joined = (parts[0] === "." ? parts.slice(1) : parts).join("/");
  if (!NOT_NORMAL.test(joined)) return joined;
  const segments: string[] = [];
  for (const segment of joined.split("/")) {
    if (segment === ".." && segments.length > 0 && segments.at(-1) !== "..") segments.pop();
    else if (segment !== "" && segment !== ".") segments.push(segment);
  }
  return segments.join("/") || ".";
}

/** The folder itself, then each one above it, ending with ".". */
export function foldersUpFrom(folder: string): string[] {
  const folders = [folder];
  while (folder !== ".") {
    folder = folderOf(folder);
    folders.push(folder);
  }
  return folders;
}
