import { isRecord } from "./json.ts";

/** Each attempt may scan all the text, so a bound on them keeps the search linear. */
const MAX_ATTEMPTS = 50;

/** The JSON objects in a text, which may wrap them in prose or a fence. */
export function objectsIn(text: string): Record<string, unknown>[] {
  const objects: Record<string, unknown>[] = [];
  const opening = /\{\s*"/g;
  for (let attempt = 0, match; attempt < MAX_ATTEMPTS && (match = opening.exec(text)); attempt++) {
    const end = endOfObject(text, match.index);
    try {
      objects.push(JSON.parse(text.slice(match.index, end)));
      opening.lastIndex = end;
    } catch {
      // Prose or code that only looks like JSON.
    }
  }
  return objects.filter(isRecord);
}

function endOfObject(text: string, start: number): number {
  let depth = 0;
  let inString = false;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (inString && character === "\\") at++;
    else if (character === '"') inString = !inString;
    else if (!inString && character === "{") depth++;
    else if (!inString && character === "}" && --depth === 0) return at + 1;
  }
  return text.length;
}
