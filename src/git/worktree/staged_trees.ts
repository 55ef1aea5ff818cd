// The ids that the folders of the index would have as trees. Hashing a tree costs far less than reading one from a pack.
import { Buffer } from "node:buffer";
import { type HashName, ID_BYTES, idOf, MODE } from "../objects/object_format.ts";
import type { IndexEntry } from "./index_file.ts";

interface OpenFolder {
  path: string;
  items: { mode: number; name: string; id: string }[];
}

/** By folder: "" at the top, else ending in "/". An id that equals a commit's shows that both hold the same files. */
export function stagedTrees(entries: Iterable<IndexEntry>, hash: HashName): Map<string, string> {
  const trees = new Map<string, string>();
  const open: OpenFolder[] = [{ path: "", items: [] }];
  const closeLast = () => {
    const { path, items } = open.pop()!;
    const id = treeId(items, hash);
    // A split index is not sorted, and a folder that comes in two runs has the id of neither.
    trees.set(path, trees.has(path) ? "" : id);
    const parent = open.at(-1);
    parent?.items.push({ mode: MODE.tree, name: path.slice(parent.path.length, -1), id });
  };
  for (const { path, mode, id } of entries) {
    while (!path.startsWith(open.at(-1)!.path)) closeLast();
    for (let end = path.indexOf("/", open.at(-1)!.path.length); end >= 0; end = path.indexOf("/", end + 1)) {
      open.push({ path: path.slice(0, end + 1), items: [] });
    }
    const folder = open.at(-1)!;
    folder.items.push({ mode, name: path.slice(folder.path.length), id });
  }
  while (open.length > 0) closeLast();
  return trees;
}

function treeId(items: OpenFolder["items"], hash: HashName): string {
  const longest = items.reduce((sum, { name }) => sum + "100644 \0".length + 3 * name.length + ID_BYTES[hash], 0);
  const content = Buffer.allocUnsafe(longest);
  let length = 0;
  for (const { mode, name, id } of items) {
    length += content.write(`${mode.toString(8)} ${name}\0`, length);
    for (let at = 0; at < id.length; at += 2) content[length++] = digitAt(id, at) * 16 + digitAt(id, at + 1);
  }
  return idOf(hash, { type: "tree", content: content.subarray(0, length) });
}

function digitAt(hex: string, at: number): number {
  const code = hex.charCodeAt(at);
  return code <= 0x39 ? code - 0x30 : code - 0x57;
}
