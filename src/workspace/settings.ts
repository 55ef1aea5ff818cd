import { parse, type ParseError, printParseErrorCode } from "jsonc-parser";
import { isRecord } from "../base/json.ts";
import { MAX_GLOB_CHARS } from "../base/limits.ts";
import { Refusal } from "../base/refusal.ts";
import { clip, oneLine } from "../base/text.ts";

export interface ProjectSettings {
  exclude: string[];
  alwaysFullPatterns: string[];
  accepted: { fingerprint: string; reason: string }[];
}

const KEYS = ["exclude", "alwaysFullPatterns", "accepted"];

/** Reads `.elenchus.json`. A byte order mark, comments and trailing commas are fine. */
export function parseSettings(text: string | undefined): ProjectSettings {
  const settings = parseJson(text?.replace(/^\ufeff/, "") ?? "") ?? {};
  if (!isRecord(settings)) throw badSettings("it must hold one JSON object");
  // A misspelt key would silently change what is reviewed. "$schema" and "//" are notes for editors and people.
  const unknown = Object.keys(settings).find((key) => !KEYS.includes(key) && !/^[$/_]/.test(key));
  if (unknown !== undefined) {
    throw badSettings(`"${clip(oneLine(unknown), 60)}" is not one of its keys (${KEYS.join(", ")})`);
  }
  return {
    exclude: listOf(settings, "exclude", isGlob, "a glob"),
    alwaysFullPatterns: listOf(settings, "alwaysFullPatterns", isGlob, "a glob"),
    accepted: listOf(settings, "accepted", isAcceptedRisk, 'an object with a "fingerprint" and a "reason"')
      .map(({ fingerprint, reason }) => ({ fingerprint: fingerprint.trim(), reason })),
  };
}

function parseJson(text: string): unknown {
  const errors: ParseError[] = [];
  let value: unknown;
  try {
    value = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  } catch (error) {
    throw error instanceof RangeError ? badSettings("it is nested too deeply") : error;
  }
  if (errors.length === 0) return value;
  const line = text.slice(0, errors[0].offset).split("\n").length;
  throw badSettings(`line ${line} is not valid JSON (${printParseErrorCode(errors[0].error)})`);
}

function listOf<T>(
  settings: Record<string, unknown>,
  key: string,
  isItem: (item: unknown) => item is T,
  expected: string,
): T[] {
  const list = settings[key] ?? [];
  if (!Array.isArray(list)) throw badSettings(`"${key}" must be an array`);
  const bad = list.findIndex((item) => !isItem(item));
  if (bad >= 0) throw badSettings(`${key}[${bad}] must be ${expected}`);
  return list;
}

function isText(value: unknown): value is string {
  return typeof value === "string" && value.trim() !== "";
}

function isGlob(value: unknown): value is string {
  return isText(value) && value.length <= MAX_GLOB_CHARS;
}

function isAcceptedRisk(value: unknown): value is ProjectSettings["accepted"][number] {
  return isRecord(value) && isText(value.fingerprint) && isText(value.reason);
}

function badSettings(cause: string): Refusal {
  return new Refusal("BAD_SETTINGS", {
    problem: `.elenchus.json cannot be used: ${cause}.`,
    next: 'Correct the file, for example to {"exclude": ["docs/**"]}, and try again.',
  });
}
