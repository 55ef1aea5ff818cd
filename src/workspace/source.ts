import { decode, type Decoded, REPLACEMENT, singleBytes } from "../base/encoding.ts";
import { isNotebook, isProgramName } from "../base/file_kinds.ts";
import { hashOf } from "../base/hash.ts";
import { CUT_NOTICE, cutText } from "../base/long_lines.ts";
import type { KnownSecrets } from "../secrets/known.ts";
import { maskFile } from "../secrets/mask.ts";
import { valuesOf, withMasks } from "../secrets/values.ts";
import type { SkipReason } from "../base/skip.ts";
import { visibleLines } from "../base/text.ts";
import { hasLineOfCode, isBinary, isSpreadText, isWide } from "./binary.ts";
import { isInDependencyFolder, skipReasonOfName } from "./file_names.ts";
import { isGenerated, isMinified, machineWrittenByName } from "./machine_written.ts";
import { notebookText } from "./notebook.ts";

export interface Source {
  /** Of `text`, so the same for any encoding or line ends. Bytes that `text` has lost count too. */
  readonly hash: string;
  /** Decoded, with LF line ends, and not masked: for parsers, never for output. */
  text: string;
  /** Masked and made visible. There is no entry after a final newline. */
  readonly lines: string[];
  /** The masked values that `lines` shows nowhere; those of several lines, line by line. */
  readonly secrets: string[];
  /** What a reader must know of how the lines differ from the file. */
  notice?: string;
  /** Set if the file is not valid in its encoding, so that `text` has lost some of it. */
  undecoded?: Uint8Array;
  /** Set if the path holds no file, and `text` is one line that says what it holds. */
  describes?: "link" | "submodule";
  /** Set if only the keys of the file are served, and `text` holds no value either. */
  isSecretFile?: true;
  /** Set for a notebook, whose `text` is only the sources of its cells: on the file's own lines, if they fit. */
  cells?: "in-place" | "renumbered";
  /** The same lines as a notebook's JSON writes them, or as they are served with their literals cut. */
  spellings?(): string[];
}

type Extra = Omit<Source, "hash" | "text" | "lines" | "secrets">;

const NOTEBOOK_NOTICES = {
  cells:
    "Only the sources of this notebook's cells are served, on the file's own lines. Outputs and metadata are left out.",
  renumbered:
    "Only the sources of this notebook's cells are served. Outputs and metadata are left out. Its JSON has too " +
    "much on one line, so these line numbers count the cells' lines; saving it in Jupyter gives them their own.",
  broken:
    "This notebook is not valid JSON with cells, so it is served as plain text. Repair it to have its outputs left out.",
};

const UTF_16_MARK_BYTES = 2;

/** Undefined for a binary file. */
export function decodeSource(path: string, bytes: Uint8Array, declared?: string): Source | undefined {
  const decoded = decode(bytes, declared);
  if (hidesCode(path, bytes, decoded)) {
    const notice = `It is marked as ${decoded.encoding} but holds plain ASCII, so it is shown a byte at a time.`;
    return sourceOf(path, singleBytes(bytes), { notice });
  }
  if (isBinary(path, decoded)) return undefined;
  const isSpread = isSpreadText(decoded.text);
  const sourceFrom = isNotebook(path) ? notebookSource : sourceOf;
  if (decoded.isValid && !isSpread) return sourceFrom(path, decoded.text);
  // Between NULs a secret would not be masked.
  const text = isSpread ? decoded.text.replaceAll("\0", "") : decoded.text;
  return sourceFrom(path, text, { notice: encodingNotice(decoded.encoding), undecoded: bytes });
}

function notebookSource(path: string, json: string, extra: Extra = {}): Source {
  const notebook = notebookText(withLineFeeds(json));
  const noticeWith = (more: string) => extra.notice ? `${more} ${extra.notice}` : more;
  if (!notebook) return sourceOf(path, json, { ...extra, notice: noticeWith(NOTEBOOK_NOTICES.broken) });
  const { text, written, isRenumbered } = notebook;
  const notice = noticeWith(isRenumbered ? NOTEBOOK_NOTICES.renumbered : NOTEBOOK_NOTICES.cells);
  return sourceOf(path, text, {
    ...extra,
    notice,
    spellings: () => [written],
    cells: isRenumbered ? "renumbered" : "in-place",
  });
}

export function linkSource(path: string, target: string): Source {
  return sourceOf(path, `symbolic link to ${target.replaceAll("\n", "\\n")}\n`, { describes: "link" });
}

export function submoduleSource(path: string, commit: string): Source {
  const notice = "This is a submodule. Its contents were not reviewed, bar any files under it that are served.";
  return sourceOf(path, `submodule at commit ${commit}\n`, { describes: "submodule", notice });
}

/** An interpreter runs the ASCII in a file whatever it is marked as, and in UTF-16 a reviewer would see only noise. */
function hidesCode(path: string, bytes: Uint8Array, { encoding }: Decoded): boolean {
  if (!isWide(encoding)) return false;
  // No program in such an encoding is without a NUL, since each ASCII character has one.
  const lacksNuls = isProgramName(path) && bytes.length > UTF_16_MARK_BYTES && !bytes.includes(0);
  return lacksNuls || hasLineOfCode(singleBytes(bytes));
}

function encodingNotice(encoding: string): string {
  const name = encoding === "utf-8" ? "UTF-8" : `valid ${encoding}`;
  return `This file is not ${name}, so some characters are lost (\ufffd). Declare its encoding in .elenchus.json, ` +
    'as in {"encodings": {"*.c": "gbk"}}, or with working-tree-encoding in .gitattributes.';
}

/** Hashing and masking wait until they are needed, because most files are only scanned. */
function sourceOf(
  path: string,
  decoded: string,
  extra: Extra = {},
): Source {
  const text = withLineFeeds(decoded);
  let hash: string | undefined;
  let found: ReturnType<typeof maskFile> | undefined;
  let lines: string[] | undefined;
  return {
    ...extra,
    get notice() {
      return [extra.notice, cutText(text, path) && CUT_NOTICE].filter(Boolean).join(" ") || undefined;
    },
    spellings() {
      const cut = cutText(text, path);
      return [...extra.spellings?.() ?? [], ...cut ? [cut] : []];
    },
    get hash() {
      return hash ??= hashOf(extra.undecoded ? text + withLineFeeds(singleBytes(extra.undecoded)) : text);
    },
    text,
    get lines() {
      return lines ??= visibleLines((found ??= maskFile(text, path)).masked);
    },
    get secrets() {
      return (found ??= maskFile(text, path)).secrets;
    },
  };
}

/** Lines are counted as git counts them: a lone CR ends none, unless the file has no LF at all. */
export function withLineFeeds(text: string): string {
  if (!text.includes("\r")) return text;
  return text.replaceAll(text.includes("\n") ? "\r\n" : "\r", "\n");
}

/** The unmasked lines to diff. Two lines differ even if they do so only in bytes that could not be decoded. */
export function linesToCompare({ text, undecoded }: Source): string[] {
  const lines = visibleLines(text);
  if (!undecoded) return lines;
  const exact = withLineFeeds(singleBytes(undecoded).replaceAll("\0", "")).split("\n");
  return lines.map((line, index) => line.includes(REPLACEMENT) ? line + exact[index] : line);
}

/** The other ways in which a true quote may spell the file, masked as it is. */
export function otherReadings(path: string, { spellings }: Pick<Source, "spellings">): Source[] {
  return spellings?.().map((text) => sourceOf(path, text)) ?? [];
}

/** The source with the secrets of other files masked too, also those that become known after it was read. */
export function knowing(source: Source, known: KnownSecrets): Source {
  let shown: { source: Pick<Source, "lines" | "secrets">; size: number } = { source, size: 0 };
  const current = () => {
    if (shown.size !== known.size) shown = { source: alsoMasked(source, known), size: known.size };
    return shown.source;
  };
  return Object.defineProperties({} as Source, {
    ...Object.getOwnPropertyDescriptors(source),
    lines: { enumerable: true, get: () => current().lines },
    secrets: { enumerable: true, get: () => current().secrets },
  });
}

function alsoMasked(source: Source, known: KnownSecrets): Pick<Source, "lines" | "secrets"> {
  if (known.find(source.text, "code").length === 0) return source;
  const text = source.lines.join("\n");
  const found = known.find(text, "code");
  return { lines: withMasks(text, found).split("\n"), secrets: [...source.secrets, ...valuesOf(text, found)] };
}

/**
 * Why a file needs no review: by its name and, given its source, by its content. A dependency folder counts only
 * before the file is read, since a caller who has read it was sent into that folder on purpose.
 */
export function skipReasonOf(path: string, source?: Source): SkipReason | undefined {
  const byName = skipReasonOfName(path);
  if (byName) return byName;
  if (!source) return isInDependencyFolder(path) ? "dependency" : undefined;
  if (source.cells) return undefined;
  if (isGenerated(path, source.text)) return "generated";
  return isMinified(path, source.text) ? "minified" : machineWrittenByName(path, source.text);
}
