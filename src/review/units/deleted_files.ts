// A deleted file is shown by its outline. Its lines are served too only while they fit.
import type { Definition } from "../../base/outline.ts";
import { contains } from "../../base/range.ts";
import { plural } from "../../base/text.ts";
import { plainOutline } from "../../languages/plain/outline.ts";
import { languageOf } from "../../languages/table.ts";
import { bytesOf, type PlannedFile } from "../../plan/plan.ts";
import { rewriteRange } from "../../plan/units.ts";
import { type SessionCode, textOfVersion } from "../session_code.ts";

/** What the lines of all deleted files may take, smallest file first. */
const LINES_BYTES = 12_000;
/** What their outlines may take together, and each of them at least and at most. */
const OUTLINES_CHARS = 80_000;
const LEAST_OUTLINE_CHARS = 120;
const MOST_OUTLINE_CHARS = 3_000;
/** Past this much deleted source, outlines are read from indentation, which takes no parse. */
const PARSED_BYTES = 500_000;

export async function withDeletionsOutlined(
  code: SessionCode,
  files: readonly PlannedFile[],
): Promise<PlannedFile[]> {
  const deleted = files.filter(({ change, units }) => change?.status === "deleted" && units.length > 0)
    .map((file) => ({ file, bytes: bytesOf([file], () => true) })).sort((a, b) => a.bytes - b.bytes);
  const share = Math.min(MOST_OUTLINE_CHARS, Math.max(LEAST_OUTLINE_CHARS, OUTLINES_CHARS / deleted.length));
  const outlined = new Map<PlannedFile, PlannedFile>();
  let total = 0;
  await Promise.all(deleted.map(async ({ file, bytes }) => {
    total += bytes;
    if (total <= LINES_BYTES) return;
    const copy = code.copyOf(file.change!.baseHash)!;
    const text = textOfVersion(copy);
    const outline = total > PARSED_BYTES && languageOf(file.path)
      ? plainOutline(file.path, text, "code")
      : await code.index.outlineOfText(file.path, text, code.work);
    // The first line stands for the file, so that being shown the outline counts as reading.
    const [first] = rewriteRange(file.units, { startLine: 1, endLine: 1 }, (unit) => ({ ...unit }));
    const about = [describeDeleted(copy.lines.length, outline, share), first.about].filter(Boolean).join("; ");
    outlined.set(file, { ...file, units: [{ ...first, bytes: first.bytes + about.length, about }] });
  }));
  return files.map((file) => outlined.get(file) ?? file);
}

function describeDeleted(lineCount: number, outline: readonly Definition[], maxChars: number): string {
  const entries: string[] = [];
  let host: Definition | undefined;
  for (const definition of outline) {
    if (host && contains(host, definition)) continue;
    // What a function or a setting holds is detail, but the methods of a class are part of the outline.
    if (/function|method|test|block|constant/.test(definition.kind)) host = definition;
    if (!definition.name.endsWith("…")) entries.push(`${definition.name}:${definition.startLine}`);
  }
  const shown: string[] = [];
  let chars = 0;
  for (const entry of entries) {
    chars += entry.length + 1;
    if (chars > maxChars) break;
    shown.push(entry);
  }
  const more = entries.length > shown.length ? ` and ${entries.length - shown.length} more` : "";
  const defined = shown.length > 0 ? `; it defined ${shown.join(" ")}${more}` : "";
  return `deleted, ${plural(lineCount, "line")} not shown${defined}`;
}
