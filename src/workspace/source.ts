import { hashOf } from "../base/hash.ts";
import { maskFile } from "../secrets/mask.ts";
import type { SkipReason } from "../base/skip.ts";
import { visibleLines } from "../base/text.ts";
import { decodeText } from "./encoding.ts";
import { isDependencyFolder, skipReasonOfName } from "./file_names.ts";
import { isGenerated, isMinified } from "./machine_written.ts";

export interface Source {
  /** Of `text`, so the same for any encoding or line ends. */
  readonly hash: string;
  /** Decoded, with LF line ends, and not masked: for parsers, never for output. */
  text: string;
  /** Masked and made visible. There is no entry after a final newline. */
  readonly lines: string[];
  /** The masked values that `lines` shows nowhere; those of several lines, line by line. */
  readonly secrets: string[];
}

/** Undefined for a binary file. Hashing and masking wait until they are needed, because most files are only scanned. */
export function decodeSource(path: string, bytes: Uint8Array): Source | undefined {
  const decoded = decodeText(path, bytes);
  if (decoded === undefined) return undefined;
  const text = decoded.includes("\r") ? decoded.replace(/\r\n?/g, "\n") : decoded;
  let hash: string | undefined;
  let shown: Pick<Source, "lines" | "secrets"> | undefined;
  return {
    get hash() {
      return hash ??= hashOf(text);
    },
    text,
    get lines() {
      return (shown ??= show(path, text)).lines;
    },
    get secrets() {
      return (shown ??= show(path, text)).secrets;
    },
  };
}

function show(path: string, text: string): Pick<Source, "lines" | "secrets"> {
  const { masked, secrets } = maskFile(text, path);
  return { lines: visibleLines(masked), secrets };
}

/**
 * Why a file needs no review: by its name and, given its source, by its content. A dependency folder counts only
 * before the file is read, since a caller who has read it was sent into that folder on purpose.
 */
export function skipReasonOf(path: string, source?: Source): SkipReason | undefined {
  const byName = skipReasonOfName(path);
  if (byName) return byName;
  if (!source) return path.split("/").slice(0, -1).some(isDependencyFolder) ? "dependency" : undefined;
  if (isGenerated(path, source.text)) return "generated";
  return isMinified(path, source.text) ? "minified" : undefined;
}
