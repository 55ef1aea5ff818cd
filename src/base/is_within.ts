// Apart from paths.ts, so that a parser thread does not load node:path for it.

/** Whether a workspace-relative `path` is `folder` or lies under it. The workspace itself is ".". */
export function isWithin(path: string, folder: string): boolean {
  return folder === "." || path === folder || path.startsWith(`${folder}/`);
}
