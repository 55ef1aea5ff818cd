const ROOT = "./";
/** A folder with no more than this share of the files stays whole: opening it would add more clutter than insight. */
const WHOLE_SHARE = 1 / 4;

/**
 * Sorts paths into at most `most` folders, by opening the fullest folder for as long as there is room. Where only
 * some of its subfolders fit, the largest go their own way and the others stay under its name.
 */
export function foldersOf(paths: readonly string[], most: number): Map<string, string[]> {
  const folders = new Map([["", [...paths]]]);
  const closed = new Set([""]);
  while (closed.size > 0 && folders.size < most) {
    const fullest = [...closed].reduce((a, b) => folders.get(b)!.length > folders.get(a)!.length ? b : a);
    closed.delete(fullest);
    const inside = folders.get(fullest)!;
    if (inside.length <= paths.length * WHOLE_SHARE) break;
    const folderOf = (path: string) => path.slice(0, path.indexOf("/", fullest.length) + 1);
    const subfolders = [...Map.groupBy(inside, folderOf)].filter(([name]) => name !== "")
      .sort(([, a], [, b]) => b.length - a.length)
      .slice(0, most - folders.size);
    for (const [name, files] of subfolders) {
      folders.set(name, files);
      closed.add(name);
    }
    const opened = new Set(subfolders.map(([name]) => name));
    const rest = inside.filter((path) => !opened.has(folderOf(path)));
    if (rest.length > 0) folders.set(fullest, rest);
    else folders.delete(fullest);
  }
  return new Map([...folders].sort(([a], [b]) => a < b ? -1 : 1).map(([name, files]) => [name || ROOT, files]));
}
