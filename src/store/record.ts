// One line of a log, or a whole document: {"v":2,"data":…,"sum":"…"} and a line feed.
// The checksum covers the data and the checksum of the line before, so a lost or moved line shows too.
import { hashOf } from "../base/hash.ts";
import { Refusal } from "../base/refusal.ts";

/** Version 2 added events, and a line of version 1 is read as it is. */
const FORMAT_VERSION = 2;
const OPENING = `{"v":${FORMAT_VERSION},"data":`;
const ANY_OPENING = /^\{"v":[12],"data":/;
const CLOSING = /,"sum":"([0-9a-f]{32})"\}\n$/;
/** Bytes from the comma before "sum" to the end of the line. */
export const CLOSING_BYTES = ',"sum":""}\n'.length + 32;
/** Enough of a line's start to tell its version. */
export const VERSION_BYTES = 32;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export function encodeRecord(data: unknown, previousSum = ""): { bytes: Uint8Array; sum: string } {
  const json = JSON.stringify(data ?? null);
  const sum = hashOf(previousSum + json);
  return { bytes: encoder.encode(`${OPENING}${json},"sum":"${sum}"}\n`), sum };
}

/** Undefined: the line is damaged. `path` names the file if its format is too new. */
export function decodeRecord(
  path: string,
  line: Uint8Array,
  previousSum = "",
): { data: unknown; sum: string } | undefined {
  refuseIfNewer(path, line);
  const text = decoder.decode(line);
  const json = text.slice(OPENING.length, -CLOSING_BYTES);
  const sum = sumAtEnd(line);
  if (!ANY_OPENING.test(text) || sum !== hashOf(previousSum + json)) return undefined;
  return { data: JSON.parse(json), sum };
}

/** The checksum that the line ending these bytes claims. */
export function sumAtEnd(bytes: Uint8Array): string | undefined {
  return CLOSING.exec(decoder.decode(bytes.subarray(-CLOSING_BYTES)))?.[1];
}

/** Every version of the format starts a line with its number, whatever else changes. */
export function refuseIfNewer(path: string, line: Uint8Array): void {
  const version = Number(/^\{\s*"v":\s*(\d+)/.exec(decoder.decode(line.subarray(0, VERSION_BYTES)))?.[1]);
  if (!(version > FORMAT_VERSION)) return;
  throw new Refusal("STORE_TOO_NEW", {
    problem: `${path} has format version ${version}, and this Elenchus reads up to version ${FORMAT_VERSION}. ` +
      "It was left untouched.",
    next: "Upgrade Elenchus, or give this one a folder of its own with --data-dir.",
  });
}
