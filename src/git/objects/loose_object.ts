import { Cursor } from "../io/cursor.ts";
import { corrupt, tooLarge } from "../io/errors.ts";
import { bytesAt, ifPresent } from "../io/files.ts";
import { inflate } from "../io/inflate.ts";
import type { GitObject, ObjectType } from "./object_format.ts";

const MAX_HEADER_BYTES = 32;
const USUAL_COMPRESSION = 4;

/** Undefined: there is no such file. */
export function readLooseObject(path: string, maxBytes: number): GitObject | undefined {
  const size = ifPresent(path, Deno.statSync)?.size;
  if (size === undefined) return undefined;
  // Compression never doubles a size, so this spares reading a huge file only to refuse it.
  if (size > 2 * (maxBytes + MAX_HEADER_BYTES)) throw tooLarge(path, maxBytes);
  const compressed = bytesAt(path);
  if (!compressed) return undefined;

  const bytes = inflate(compressed, { maxBytes: maxBytes + MAX_HEADER_BYTES, expectedBytes: size * USUAL_COMPRESSION });
  if (bytes === "too-large") throw tooLarge(path, maxBytes);
  if (bytes === "damaged") throw corrupt(path, "does not inflate");
  const cursor = new Cursor(bytes, path);
  const header = /^(commit|tree|blob|tag) (\d+)$/.exec(cursor.textUntil(0));
  if (!header || Number(header[2]) !== cursor.remaining) throw cursor.corrupt("has a wrong header");
  if (cursor.remaining > maxBytes) throw tooLarge(path, maxBytes);
  return { type: header[1] as ObjectType, content: bytes.subarray(cursor.offset) };
}
