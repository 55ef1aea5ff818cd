// Numbered lines of code, and a reviewer's text with the code in it.
import type { CitedLines } from "../model/cited_lines.ts";
import { type HunkLine, numbered } from "../model/hunk.ts";
import { blocksOf, spansOf } from "../model/prose.ts";
import { omittedLinesNote } from "../model/wording.ts";
import { type Content, html, type Markup } from "../page/markup.ts";
import { breakable, place } from "../page/page.ts";

/** `note` says what the listing leaves out. */
export function listing(lines: readonly HunkLine[], note?: string): Markup {
  const indents = lines.map(({ text }) => text.search(/\S/)).filter((indent) => indent >= 0);
  // Indentation that all the lines share only takes room.
  const shared = Math.min(...indents);
  const rows = lines.map((line) => row({ ...line, text: line.text.slice(shared) }));
  const gutter = String(Math.max(1, ...lines.map(({ line }) => line))).length;
  return html`<pre class="listing" style="--gutter: ${gutter}ch">${rows}${note && html`<small>${note}</small>`}</pre>`;
}

function row({ kind, line, text, cited }: HunkLine): Markup {
  const attributes = html`data-line="${line}" ${cited && html`class="cited"`}`;
  if (kind === "added") return html`<ins ${attributes}>${text}</ins>`;
  if (kind === "removed") return html`<del ${attributes}>${text}</del>`;
  return html`<span ${attributes}>${text}</span>`;
}

export function citationFigure(cited: CitedLines): Markup {
  const lines = numbered(cited.code, cited.startLine, cited.base ? "removed" : "context");
  return html`<figure><figcaption>${place(cited.location)}</figcaption>${
    lines.length > 0 && listing(lines, omittedLinesNote(cited))
  }</figure>`;
}

/** What a reviewer fenced or put in backticks is set as code. */
export function prose(text: string): Content {
  return blocksOf(text).map((block) =>
    block.isCode
      ? html`<pre><code>${block.text}</code></pre>`
      : html`<p class="prose">${withCodeSpans(block.text.trim())}</p>`
  );
}

export function withCodeSpans(text: string): Content {
  return spansOf(text).map((span) => span.isCode ? place(span.text) : breakable(span.text));
}
