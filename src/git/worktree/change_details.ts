// What a change does to a file beside its lines.
import { attempt } from "../../base/attempt.ts";
import { singleBytes } from "../../base/encoding.ts";
import { isRegular } from "../objects/object_format.ts";
import type { Change, Difference } from "./changes.ts";
import type { Version } from "./renames.ts";

type LineEnds = "LF" | "CRLF" | "CR" | "mixed";

export interface DetailedChange extends Change {
  /** Absent on the side where there is no file. */
  modes: { before?: number; after?: number };
  /** Set if they differ, as git would store the file. */
  lineEnds?: { before: LineEnds; after: LineEnds };
  /** Git was told not to look at the disk, so the staged version stands for the file. */
  isStaged: boolean;
}

export function plainChange({ path, status, from }: Change): Change {
  return from === undefined ? { path, status } : { path, status, from };
}

export function detailedChange(difference: Difference): DetailedChange {
  const { before, after } = difference;
  const change: DetailedChange = {
    ...plainChange(difference),
    modes: { before: before?.mode, after: after?.mode },
    isStaged: after?.isStaged ?? false,
  };
  const endsAfter = before && lineEndsOf(after);
  const endsBefore = endsAfter && lineEndsOf(before);
  if (endsBefore && endsAfter && endsBefore !== endsAfter) change.lineEnds = { before: endsBefore, after: endsAfter };
  return change;
}

/** Undefined for a file with no line end, and for one that is not text in a single-byte sense. */
function lineEndsOf(version: Version | undefined): LineEnds | undefined {
  // A partial clone may lack the blob of a picture, which no review will ask for.
  const bytes = version && isRegular(version.mode) ? attempt(version.content) : undefined;
  if (!bytes || bytes.includes(0)) return undefined;
  const text = singleBytes(bytes);
  if (!text.includes("\n")) return text.includes("\r") ? "CR" : undefined;
  if (!text.includes("\r\n")) return "LF";
  return /(?<!\r)\n/.test(text) ? "mixed" : "CRLF";
}
