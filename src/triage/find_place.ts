// Finds the lines that a tool meant, in a file that may have changed since the tool ran.
import type { LineRange } from "../base/range.ts";
import { type Span, squeeze, SqueezedFile } from "../quotes/squeezed_text.ts";
import type { ToolPlace } from "./tool_result.ts";

/** A shorter snippet, such as `==`, says nothing of where it went unless it is the only one. */
const DISTINCTIVE_CHARS = 20;

export class PlaceFinder {
  #squeezed?: SqueezedFile;

  /** `lines` are not masked, as the tool's snippets are not. */
  constructor(private readonly lines: readonly string[]) {}

  /** Undefined if the place is stale. One with no lines is the file's first line of text. */
  find(place: ToolPlace): LineRange | undefined {
    const written = this.#written(place);
    const snippet = squeeze(place.snippet ?? "");
    if (snippet === "") return written.startLine <= this.lines.length ? written : undefined;
    const file = this.#squeezed ??= new SqueezedFile(this.lines);
    const [from, to] = [file.offsetOf(written.startLine), file.offsetOf(written.endLine + 1)];
    // A snippet may hold more lines than its region, or fewer.
    const found = file.text.slice(Math.max(0, from - snippet.length + 1), to + snippet.length - 1).includes(snippet);
    if (found && from < to && isPlaced(place)) return written;
    return this.#elsewhere(file, snippet, from);
  }

  #written({ startLine, endLine, offset }: ToolPlace): LineRange {
    const first = startLine ?? (offset === undefined ? this.#firstLineOfText() : this.#lineAt(offset));
    return { startLine: first, endLine: Math.max(first, Math.min(endLine ?? first, this.lines.length)) };
  }

  #firstLineOfText(): number {
    return 1 + Math.max(0, this.lines.findIndex((line) => line.trim() !== ""));
  }

  #lineAt(offset: number): number {
    let line = 0;
    for (let end = 0; end <= offset && line <= this.lines.length; line++) end += (this.lines[line]?.length ?? 0) + 1;
    return line;
  }

  #elsewhere(file: SqueezedFile, snippet: string, from: number): LineRange | undefined {
    const isWhole = ({ start, end }: Span) => !file.splitsToken(start) && !file.splitsToken(end);
    const first = file.find(snippet, 0, 1, isWhole);
    if (!first) return undefined;
    if (!file.find(snippet, first.end, 1, isWhole)) return file.rangeOf(first);
    if (snippet.length < DISTINCTIVE_CHARS) return undefined;
    const [before, after] = [file.find(snippet, from, -1, isWhole), file.find(snippet, from, 1, isWhole)];
    const nearest = before && (!after || from - before.start < after.start - from) ? before : after;
    return file.rangeOf(nearest ?? first);
  }
}

export function isPlaced({ startLine, offset }: ToolPlace): boolean {
  return startLine !== undefined || offset !== undefined;
}
