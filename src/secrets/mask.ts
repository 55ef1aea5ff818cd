import { assignedSecrets, NAME_CUES } from "./assigned.ts";
import { Cues } from "./cues.ts";
import { enclosedSecrets, INSERT_CUES } from "./enclosed.ts";
import { FORMAT_CUES, formattedSecrets } from "./formats.ts";
import { KnownSecrets } from "./known.ts";
import { secretsOfBlocks } from "./secret_blocks.ts";
import { secretsBySurroundings } from "./surroundings.ts";
import { isDistinctive, MASK, merged, type Secret, valuesOf, withMasks } from "./values.ts";

export { MASK };

/** A mask can bring two things together that then read as a secret. Real text settles in one pass. */
const MAX_PASSES = 8;
const CUES = new Cues([NAME_CUES, INSERT_CUES, ...FORMAT_CUES]);

/** Sorted offsets, none overlapping or spanning lines. `path` tells code from configuration; without it, text is prose. */
export function findSecrets(text: string, path?: string): Secret[] {
  const [names, inserts, ...formats] = CUES.find(text);
  const found = merged([
    ...formattedSecrets(text, formats),
    ...assignedSecrets(text, path, names),
    ...secretsOfBlocks(text, path),
    ...enclosedSecrets(text, path, inserts),
  ]);
  // The body of a key is thousands of literals, and needs no second look.
  const rest = withMasks(text, found.filter(({ kind }) => kind === "private-key"), (value) => " ".repeat(value.length));
  return merged([...found, ...secretsBySurroundings(rest, path)]);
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
  return new KnownSecrets(secrets).maskProse(text);
}

/**
 * Masks a whole file, and a distinctive value wherever else it occurs there. `secrets` leaves out a value such as
 * "postgres" that the code also uses as a word, so that `maskKnown` masks a quote exactly as its file was masked.
 */
export function maskFile(text: string, path: string): { masked: string; secrets: string[] } {
  const found = findSecrets(text, path);
  if (found.length === 0) return { masked: text, secrets: [] };
  const values = valuesOf(text, found);
  const known = new KnownSecrets(values);
  const masked = maskSecrets(known.maskCode(withMasks(text, found)), path);
  const stillShown = new Set(valuesOf(masked, known.find(masked, "prose")));
  return { masked, secrets: values.filter((value) => isDistinctive(value) || !stillShown.has(value)) };
}
