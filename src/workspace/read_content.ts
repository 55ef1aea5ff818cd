// From the bytes of a file, on disk or in git, to its source or the reason why it has none.
import { isNotebook } from "../base/file_kinds.ts";
import { MAX_FILE_BYTES, MAX_FILE_LINES, MAX_NOTEBOOK_BYTES } from "../base/limits.ts";
import { readRange } from "../base/read_range.ts";
import type { SkipReason } from "../base/skip.ts";
import { hasLineOfCode } from "./binary.ts";
import { isNamedLikeKey, isSecretFile, likelyReasonOfName, skipReasonOfName } from "./file_names.ts";
import { isGenerated, machineWrittenByName } from "./machine_written.ts";
import { secretSource } from "./secret_source.ts";
import { decodeSource, type Source } from "./source.ts";

export type Read = Source | { skipped: SkipReason };

interface Content {
  size: number;
  /** The first `count` bytes, or all if there are fewer. */
  bytes(count: number): Uint8Array;
}

/** How much is read of a file that is too large, or named as a binary, to tell whether it is text. */
const SAMPLE_BYTES = 16 * 1024;
/** The whole of it, so that no code can follow. */
const LFS_POINTER =
  /^version https:\/\/git-lfs\.github\.com\/spec\/v1\n(?:ext-\d-\w+ sha256:[\da-f]{64}\n)*oid sha256:[\da-f]{64}\nsize \d+\n?$/;

export function isSource(read: Read | undefined): read is Source {
  return read !== undefined && !("skipped" in read);
}

export function contentOnDisk(real: string, size: number): Content {
  return { size, bytes: (count) => size <= count ? Deno.readFileSync(real) : readHead(real, count) };
}

function readHead(real: string, count: number): Uint8Array {
  const file = Deno.openSync(real);
  try {
    return readRange(file, 0, count);
  } finally {
    file.close();
  }
}

export function readContent(path: string, content: Content, encoding?: string): Read {
  if (isSecretFile(path)) return readSecret(path, content, encoding);
  if (likelyReasonOfName(path) === "binary" && !isPlainText(path, content.bytes(SAMPLE_BYTES), encoding)) {
    return { skipped: "binary" };
  }

  // Most of a large notebook is output, which is left out.
  const maxBytes = isNotebook(path) ? MAX_NOTEBOOK_BYTES : MAX_FILE_BYTES;
  const fits = content.size <= maxBytes;
  const source = decodeSource(path, content.bytes(fits ? maxBytes : SAMPLE_BYTES), encoding);
  if (isNamedLikeKey(path) && !isScript(source?.text ?? "")) return readSecret(path, content, encoding);
  if (!source) return { skipped: "binary" };
  const { text } = source;
  if (LFS_POINTER.test(text)) return { skipped: "lfs-pointer" };
  if (fits && !isTooLong(text)) return source;
  const reason = skipReasonOfName(path) ?? machineWrittenByName(path, text);
  return { skipped: reason ?? (isGenerated(path, text) ? "generated" : "too-large") };
}

function readSecret(path: string, content: Content, encoding?: string): Read {
  if (content.size > MAX_FILE_BYTES) return { skipped: "too-large" };
  const source = secretSource(path, content.bytes(MAX_FILE_BYTES), encoding);
  return isTooLong(source.text) ? { skipped: "too-large" } : source;
}

/** An archive of text is mostly text too, so a file that is named as a binary gets no benefit of the doubt. */
function isPlainText(path: string, sample: Uint8Array, encoding?: string): boolean {
  const source = decodeSource(path, sample, encoding);
  if (!source) return false;
  const hasStrayNuls = source.undecoded ? sample.includes(0) : source.text.includes("\0");
  return !hasStrayNuls || source.text.startsWith("#!");
}

function isScript(text: string): boolean {
  return !/PRIVATE KEY|PuTTY/.test(text) && (text.startsWith("#!") || (hasLineOfCode(text) && text.includes(" ")));
}

function isTooLong(text: string): boolean {
  if (text.length > MAX_FILE_BYTES) return true;
  return text.length > MAX_FILE_LINES && text.split("\n", MAX_FILE_LINES + 2).length > MAX_FILE_LINES + 1;
}
