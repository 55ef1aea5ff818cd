import { parse, type ParseError, printParseErrorCode } from "jsonc-parser";
import * as z from "zod";
// As `z.core.toDotPath` it would bring all of zod into the bundle that start-up loads.
import { toDotPath } from "zod/v4/core";
import { attempt } from "../base/attempt.ts";
import { encodingNamed, REPLACEMENT } from "../base/encoding.ts";
import { MODES, SEVERITIES } from "../base/grades.ts";
import { isRecord } from "../base/json.ts";
import { MAX_GLOB_CHARS, MAX_GLOBS } from "../base/limits.ts";
import { Refusal } from "../base/refusal.ts";
import { clip, oneLine } from "../base/text.ts";

export const SETTINGS_FILE = ".elenchus.json";

// Each message says what a value must be.
const A_RISK = 'an object with a "fingerprint" and a "reason"';
const AN_ENCODING = 'the name of an encoding, such as "windows-1251", "gbk" or "shift_jis"';

const GLOB = z.string("a glob").regex(/\S/, "a glob").max(
  MAX_GLOB_CHARS,
  `a glob of up to ${MAX_GLOB_CHARS} characters`,
)
  .refine((glob) => !glob.includes(REPLACEMENT), "valid UTF-8: save the file in that encoding");
const GLOBS = z.array(GLOB, "an array").default([]);
const RISK_TEXT = z.string("text").trim().min(1, "text");
const ENCODING = z.string(AN_ENCODING).transform(encodingNamed).pipe(z.string(AN_ENCODING));

/** In any case, as the flags of the same name are. */
function oneOf<Name extends string>(names: readonly Name[]) {
  const expected = `one of ${names.join(", ")}`;
  const named = (written: string) => names.find((name) => name.toLowerCase() === written.trim().toLowerCase());
  return z.preprocess((written) => named(String(written)), z.enum(names, expected));
}

/** What a folder's own file may tighten. */
const FOLDER_SETTINGS = z.strictObject({
  failOn: oneOf(SEVERITIES).optional(),
  minMode: oneOf(MODES).optional(),
  strict: z.boolean("true or false").optional(),
  readers: z.literal([1, 2, 3], "1, 2 or 3").optional(),
});

const RISK = z.object(
  { fingerprint: RISK_TEXT, reason: RISK_TEXT, severity: oneOf(SEVERITIES).default("MEDIUM") },
  A_RISK,
);

const A_KEY = "a public key, as `elenchus key` prints it";
const TRUSTED_KEY = z.strictObject({
  name: RISK_TEXT.max(100, "a name of up to 100 characters"),
  key: z.string(A_KEY).trim().regex(/^elenchus-key-[0-9a-f]{64}$/, A_KEY),
  may: z.array(oneOf(["review", "decide"] as const), "an array").default(["review"]),
}, 'an object with a "name", a "key" and, if you like, "may"');

const SETTINGS = z.strictObject({
  exclude: GLOBS,
  alwaysFullPatterns: GLOBS,
  accepted: z.array(RISK, "an array").default([]),
  trust: z.array(TRUSTED_KEY, "an array").default([]),
  ...FOLDER_SETTINGS.shape,
  /** By glob. The last one that matches applies. */
  encodings: z.record(GLOB, ENCODING, "an object that maps globs to encodings")
    .refine((byGlob) => Object.keys(byGlob).length <= MAX_GLOBS, `an object of up to ${MAX_GLOBS} globs`).optional(),
});

export type ProjectSettings = z.infer<typeof SETTINGS>;
export type TrustedKey = z.infer<typeof TRUSTED_KEY>;
export type FolderSettings = z.infer<typeof FOLDER_SETTINGS>;

/** Reads `.elenchus.json`. A byte order mark, comments and trailing commas are fine. */
export function parseSettings(text?: string): ProjectSettings {
  return parseAs(SETTINGS, text, SETTINGS_FILE);
}

export function parseFolderSettings(text: string | undefined, path: string): FolderSettings {
  return parseAs(FOLDER_SETTINGS, text, path);
}

/** Of a file that is invalid: the keys that can be used, each by itself. */
export function usablePart<Settings>(text: string, read: (text: string, path: string) => Settings): Settings {
  const written = attempt(() => parse(text));
  const usable = Object.entries(isRecord(written) ? written : {})
    .filter(([key, value]) => attempt(() => read(JSON.stringify({ [key]: value }), SETTINGS_FILE)));
  return read(JSON.stringify(Object.fromEntries(usable)), SETTINGS_FILE);
}

function parseAs<Schema extends z.ZodObject>(schema: Schema, text = "", path: string): z.infer<Schema> {
  const written = parseJson(text.replace(/^\ufeff/, ""), path) ?? {};
  if (!isRecord(written)) throw badSettings("it must hold one JSON object", path);
  // "$schema" and "//" are notes for editors and people. Any other unknown key may be a misspelt one.
  const given = Object.entries(written).filter(([key, value]) => value !== null && !/^[$/_]/.test(key));
  const result = schema.safeParse(Object.fromEntries(given));
  if (result.success) return result.data;
  throw badSettings(causeOf(result.error.issues[0], Object.keys(schema.shape)), path);
}

function parseJson(text: string, path: string): unknown {
  const errors: ParseError[] = [];
  let value: unknown;
  try {
    value = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  } catch (error) {
    throw error instanceof RangeError ? badSettings("it is nested too deeply", path) : error;
  }
  if (errors.length === 0) return value;
  const line = text.slice(0, errors[0].offset).split("\n").length;
  throw badSettings(`line ${line} is not valid JSON (${printParseErrorCode(errors[0].error)})`, path);
}

function causeOf(issue: z.core.$ZodIssue, keys: readonly string[]): string {
  const shown = (text: string) => clip(oneLine(text), 60);
  if (issue.code === "unrecognized_keys" && issue.path.length === 0) {
    return `"${shown(issue.keys[0])}" is not one of its keys (${keys.join(", ")})`;
  }
  const place = shown(toDotPath(issue.path));
  return `${issue.path.length === 1 ? `"${place}"` : place} must be ${issue.message}`;
}

export function badSettings(cause: string, path: string): Refusal {
  const example = path === SETTINGS_FILE ? '{"exclude": ["docs/**"]}' : '{"failOn": "MEDIUM"}';
  return new Refusal("BAD_SETTINGS", {
    problem: `${oneLine(path)} cannot be used: ${cause}.`,
    next: `Correct the file, for example to ${example}, and try again.`,
  });
}
