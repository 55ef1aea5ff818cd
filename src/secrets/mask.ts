import { assignedSecrets } from "./assigned.ts";
import { formattedSecrets } from "./formats.ts";
import { isDistinctive, MASK, type Secret } from "./values.ts";

export { MASK };

/** A mask can bring two things together that then read as a secret. Real text settles in one pass. */
const MAX_PASSES = 8;
/** Each value costs one search of its file, so only so many are looked for again. */
const MAX_TRACED_VALUES = 200;

/** Sorted offsets, none overlapping or spanning lines. `path` tells code from configuration; without it, text is prose. */
export function findSecrets(text: string, path?: string): Secret[] {
  return merged([...formattedSecrets(text), ...assignedSecrets(text, path)]);
}

/** Keeps every line break, and changes nothing when run again. */
export function maskSecrets(text: string, path?: string): string {
  let masked = text;
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const secrets = findSecrets(masked, path);
    if (secrets.length === 0) break;
    masked = withMasks(masked, secrets);
  }
  return masked;
}

/** Masks these exact values. One that could be an ordinary word is masked only where it is a whole word. */
export function maskKnown(text: string, secrets: readonly string[]): string {
  return withMasks(text, merged(secrets.flatMap((secret) => occurrences(text, secret))));
}

/**
 * Masks a whole file, and a distinctive value wherever else it occurs there. `secrets` leaves out a value such as
 * "postgres" that the code also uses as a word, so that `maskKnown` masks a quote exactly as its file was masked.
 */
export function maskFile(text: string, path: string): { masked: string; secrets: string[] } {
  const found = findSecrets(text, path);
  if (found.length === 0) return { masked: text, secrets: [] };
  const values = [...new Set(found.map(({ start, end }) => text.slice(start, end)))];
  const traced = values.slice(0, MAX_TRACED_VALUES);
  const masked = maskSecrets(maskKnown(withMasks(text, found), traced.filter(isDistinctive)), path);
  const hidden = traced.filter((value) => isDistinctive(value) || occurrences(masked, value).length === 0);
  return { masked, secrets: [...hidden, ...values.slice(MAX_TRACED_VALUES)] };
}

function occurrences(text: string, value: string): Secret[] {
  if (MASK.includes(value) || !text.includes(value)) return [];
  const anywhere = isDistinctive(value);
  const found: Secret[] = [];
  for (let start = text.indexOf(value); start >= 0; start = text.indexOf(value, start + value.length)) {
    const end = start + value.length;
    if (anywhere || !/\w/.test(text.charAt(start - 1) + text.charAt(end))) found.push({ start, end, kind: "known" });
  }
  return found;
}

/** Of two that start together, the earlier in the list gives its kind. */
function merged(secrets: Secret[]): Secret[] {
  const result: Secret[] = [];
  for (const secret of secrets.sort((a, b) => a.start - b.start)) {
    const last = result.at(-1);
    if (last && secret.start < last.end) last.end = Math.max(last.end, secret.end);
    else result.push(secret);
  }
  return result;
}

function withMasks(text: string, secrets: readonly Secret[]): string {
  let masked = "";
  let at = 0;
  for (const { start, end } of secrets) {
    masked += text.slice(at, start) + text.slice(start, end).replace(/[^\r\n]+/g, MASK);
    at = end;
  }
  return masked + text.slice(at);
}
