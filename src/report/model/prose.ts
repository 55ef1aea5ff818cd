// The two marks that a reviewer's text may use: fences and backticks. Both only set text as code.

export interface TextPart {
  isCode: boolean;
  text: string;
}

const OPENING_FENCE = /^\s*(`{3,}(?=[^`]*$)|~{3,})/;
const CODE_SPAN = /(?<!`)(`{1,3})([^`\n]{1,300})\1(?!`)/g;

/** Cuts text at its fences. A fence that is never closed runs to the end. */
export function blocksOf(text: string): TextPart[] {
  const blocks = [{ isCode: false, lines: [] as string[] }];
  let fence: string | undefined;
  for (const line of text.split(/\r?\n/)) {
    const opening = fence ? undefined : OPENING_FENCE.exec(line)?.[1];
    if (opening || (fence && closes(fence, line.trim()))) {
      fence = opening;
      blocks.push({ isCode: fence !== undefined, lines: [] });
    } else blocks.at(-1)!.lines.push(line);
  }
  return blocks.map(({ isCode, lines }) => ({ isCode, text: lines.join("\n") })).filter(({ text }) => text.trim());
}

function closes(fence: string, line: string): boolean {
  return line.startsWith(fence) && line === fence[0].repeat(line.length);
}

/** Cuts text at its spans in backticks. */
export function spansOf(text: string): TextPart[] {
  const spans: TextPart[] = [];
  let from = 0;
  for (const match of text.matchAll(CODE_SPAN)) {
    spans.push({ isCode: false, text: text.slice(from, match.index) }, { isCode: true, text: match[2] });
    from = match.index! + match[0].length;
  }
  spans.push({ isCode: false, text: text.slice(from) });
  return spans.filter((span) => span.text);
}
