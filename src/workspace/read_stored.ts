// Reads what git stores for a path, so that it compares equal to the same thing on disk.
import { decode } from "../base/encoding.ts";
import { MAX_STORED_FILE_BYTES } from "../base/limits.ts";
import { Refusal } from "../base/refusal.ts";
import { MODE } from "../git/objects/object_format.ts";
import type { StoredFile } from "../git/repository.ts";
import type { DeclaredEncodings } from "./declared_encodings.ts";
import { type Read, readContent } from "./read_content.ts";
import { linkSource, submoduleSource } from "./source.ts";

/** `load` may refuse a file that is too large. */
export function readStored(
  path: string,
  load: (maxBytes: number) => StoredFile | undefined,
  encodings: DeclaredEncodings,
): Read | undefined {
  let file: StoredFile | undefined;
  try {
    file = load(MAX_STORED_FILE_BYTES);
  } catch (error) {
    if (error instanceof Refusal && error.code === "TOO_LARGE") return { skipped: "too-large" };
    throw error;
  }
  if (!file) return undefined;
  const { mode, id, bytes } = file;
  if (mode === MODE.submodule) return submoduleSource(path, id);
  if (mode === MODE.link) return linkSource(path, decode(bytes).text);
  const content = { size: bytes.length, bytes: (count: number) => bytes.subarray(0, count) };
  return readContent(path, content, encodings.inGit(path));
}
