// Reftable: a stack of immutable tables, each of sorted, prefix-compressed records in blocks.
import { join } from "node:path";
import { Cursor, utf8Of } from "../io/cursor.ts";
import { corrupt, unsupported } from "../io/errors.ts";
import { bytesAt, textAt } from "../io/files.ts";

export type RefValue = { id: string } | { target: string };
/** Undefined marks a ref that this table deletes from older ones. */
type Records = Map<string, RefValue | undefined>;

const HEADER_BYTES: Record<number, number | undefined> = { 1: 24, 2: 28 };
/** The footer repeats the header, then has five offsets and a checksum. */
const FOOTER_EXTRA_BYTES = 44;
const REF_BLOCK = 0x72;
/** Blocks of the ref index, of object ids and of the reflog, which follow the refs. */
const LATER_BLOCKS = [0x69, 0x6f, 0x67];
const VALUE = { deleted: 0, id: 1, peeled: 2, symbolic: 3 };
const MAX_NAME_BYTES = 4096;
const RELOAD_ATTEMPTS = 3;

/** The refs of the stack in `dir`. */
export function readReftables(dir: string, idBytes: number): Records {
  const list = join(dir, "tables.list");
  // Compaction deletes tables after it has rewritten the list, so a missing one calls for another look.
  for (let attempt = 0; attempt < RELOAD_ATTEMPTS; attempt++) {
    const names = textAt(list)?.match(/[^\r\n]+/g) ?? [];
    if (names.some((name) => /[\\/\0]/.test(name))) break;
    const tables = names.map((name) => bytesAt(join(dir, name)));
    if (tables.includes(undefined)) continue;
    return new Map(tables.flatMap((bytes, at) => [...parseReftable(bytes!, join(dir, names[at]), idBytes)]));
  }
  throw corrupt(list, "names a table that is not there");
}

export function parseReftable(bytes: Uint8Array, path: string, idBytes: number): Records {
  const cursor = new Cursor(bytes, path);
  if (cursor.text(4) !== "REFT") throw cursor.corrupt("is not a reftable");
  const headerBytes = HEADER_BYTES[cursor.uint(1)];
  if (!headerBytes) throw unsupported(`a newer format in ${path}`);
  const footer = bytes.length - headerBytes - FOOTER_EXTRA_BYTES;
  if (footer < headerBytes || bytes.subarray(0, headerBytes).some((byte, at) => byte !== bytes[footer + at])) {
    throw cursor.corrupt("is cut short");
  }

  const records: Records = new Map();
  // The first block counts the file's header as its own.
  let blockStart = 0;
  cursor.offset = headerBytes;
  while (cursor.offset < footer) {
    const type = cursor.uint(1);
    if (LATER_BLOCKS.includes(type)) break;
    const blockEnd = blockStart + cursor.uint(3);
    if (type !== REF_BLOCK || blockEnd > footer) throw cursor.corrupt("has a malformed block");
    readBlock(cursor.bytes(blockEnd - cursor.offset), path, idBytes, records);
    while (bytes[cursor.offset] === 0) cursor.skip(1);
    blockStart = cursor.offset;
  }
  return records;
}

function readBlock(block: Uint8Array, path: string, idBytes: number, records: Records): void {
  // A block ends with three bytes for each restart point, and their count.
  const restarts = new Cursor(block.subarray(-2), path).uint(2);
  const cursor = new Cursor(new Cursor(block, path).bytes(block.length - 2 - 3 * restarts), path);
  let name = "";
  while (cursor.remaining > 0) {
    const shared = cursor.offsetVarint();
    const lengthAndType = cursor.offsetVarint();
    if (shared > name.length || shared > MAX_NAME_BYTES) throw cursor.corrupt("has a malformed name");
    name = name.slice(0, shared) + cursor.text(Math.floor(lengthAndType / 8), "latin1");
    cursor.offsetVarint(); // When it was written.
    records.set(utf8Of(name), readValue(cursor, lengthAndType % 8, idBytes));
  }
}

function readValue(cursor: Cursor, type: number, idBytes: number): RefValue | undefined {
  if (type === VALUE.deleted) return undefined;
  if (type === VALUE.symbolic) return { target: cursor.text(cursor.offsetVarint()) };
  if (type !== VALUE.id && type !== VALUE.peeled) throw cursor.corrupt("has a record of an unknown type");
  const id = cursor.text(idBytes, "hex");
  if (type === VALUE.peeled) cursor.skip(idBytes);
  return { id };
}
