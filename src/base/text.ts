// Control characters other than tab and line feed, Unicode line separators, and bidirectional overrides.
// deno-lint-ignore no-control-regex
const INVISIBLE = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;

/** Spells out, as `\u001b`, the characters that could steer a terminal or disguise code. */
export function visible(text: string): string {
  return text.replace(INVISIBLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** The visible lines of a file. There is no entry after a final newline. */
export function visibleLines(text: string): string[] {
  const lines = visible(text).split("\n");
  if (lines.at(-1) === "") lines.pop();
  return lines;
}

/** Somebody else's text as one harmless line. */
export function oneLine(text: string): string {
  return visible(text.replace(/\s+/g, " ").trim());
}

export function clip(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text;
  return `${text.slice(0, maxChars).replace(/[\ud800-\udbff]$/, "")}… (${text.length - maxChars} more characters)`;
}

/** Wraps text in a Markdown fence that nothing in the text can close. */
export function fenced(text: string, info = ""): string {
  let longest = 2;
  for (const [run] of text.matchAll(/`{3,}/g)) longest = Math.max(longest, run.length);
  const fence = "`".repeat(longest + 1);
  return `${fence}${info}\n${text}\n${fence}`;
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** "a, b, c and 4 more". */
export function listSome(items: readonly string[], most = 8): string {
  const shown = items.slice(0, most).join(", ");
  return items.length > most ? `${shown} and ${items.length - most} more` : shown;
}
