// Tells which format a findings file has, and refuses one that is cut off, foreign or too long.
import { type ParseErrorCode, printParseErrorCode, visit } from "jsonc-parser";
import { attempt } from "../base/attempt.ts";
import { isRecord, type JsonObject } from "../base/json.ts";
import { MAX_TRIAGE_RESULTS } from "../base/limits.ts";
import { Refusal } from "../base/refusal.ts";
import { clip, oneLine } from "../base/text.ts";
import { fieldAt, listIn, objectsOf, textIn } from "./fields.ts";
import { gitlabResults, rdjsonResults } from "./flat_formats.ts";
import { sarifResults } from "./sarif.ts";
import type { ToolResult } from "./tool_result.ts";

const WRITE_AGAIN =
  "Have the tool write SARIF 2.1.0, rdjson, rdjsonl or GitLab Code Quality to a file, and name that file.";

export function badFindingsFile(cause: string, next = WRITE_AGAIN): Refusal {
  return new Refusal("BAD_FINDINGS_FILE", { problem: `findingsFile ${cause}.`, next });
}

export function readResults(text: string): ToolResult[] {
  const values = parse(text.trim());
  // rdjsonl has a diagnostic on each line, and a file to which several runs were appended has a whole document.
  const isLoose = values.some((value) => isDiagnostic(value) || isCodeQualityIssue(value));
  const documents = (isLoose ? [values] : values).map(documentOf);
  refuseIfTooMany(documents.reduce((sum, { count }) => sum + count, 0));
  return documents.flatMap(({ read }) => read());
}

function documentOf(json: unknown): { count: number; read(): ToolResult[] } {
  if (isRecord(json) && "runs" in json) {
    const runs = finishedRuns(json);
    const count = runs.reduce((sum, { results }) => sum + listIn(results).length, 0);
    return { count, read: () => runs.flatMap(sarifResults) };
  }
  if (isRecord(json) && isRdjson(json)) {
    return { count: listIn(json.diagnostics).length, read: () => rdjsonResults(json) };
  }
  if (Array.isArray(json) && (json.length === 0 || json.some(isCodeQualityIssue))) {
    return { count: json.length, read: () => gitlabResults(json) };
  }
  if (Array.isArray(json) && json.some(isDiagnostic)) return documentOf({ diagnostics: json });
  throw badFindingsFile(
    "is JSON, but not SARIF (with runs), rdjson (with diagnostics), rdjsonl or a list of Code Quality issues",
  );
}

/** Protocol buffers leave out a list that is empty. */
function isRdjson({ diagnostics, source, severity: _, ...rest }: JsonObject): boolean {
  if (Array.isArray(diagnostics)) return true;
  return !diagnostics && textIn(fieldAt(source, "name")) !== undefined && Object.keys(rest).length === 0;
}

function isDiagnostic(item: unknown): boolean {
  return fieldAt(item, "message") !== undefined && fieldAt(item, "location", "path") !== undefined;
}

function isCodeQualityIssue(item: unknown): boolean {
  return fieldAt(item, "description") !== undefined && fieldAt(item, "location", "path") !== undefined;
}

/** One value, or one for each line. */
function parse(text: string): unknown[] {
  const whole = attempt(() => JSON.parse(text));
  if (whole !== undefined) return [whole];
  if (text === "") throw badFindingsFile("is empty, so the tool may have failed before it wrote anything");
  if (!/^[[{]/.test(text)) throw badFindingsFile("does not begin as JSON: it has another format, or log lines on top");
  const lines = text.split(/\r\n?|\n/);
  if (attempt(() => JSON.parse(lines[0])) === undefined) throw invalidJson(text, 1);
  const values: unknown[] = [];
  for (const [index, line] of lines.entries()) {
    if (line.trim() === "") continue;
    const value = attempt(() => JSON.parse(line.trim()));
    if (value === undefined) throw invalidJson(line, index + 1);
    values.push(value);
  }
  return values;
}

/** The message of `JSON.parse` is not passed on, because it quotes the file. */
function invalidJson(text: string, firstLine: number): Refusal {
  let first: { line: number; cause: string } | undefined;
  const onError = (error: ParseErrorCode, offset: number, length: number, line: number) => {
    const isAtEnd = offset + length >= text.length && !/^[\]}]$/.test(text.slice(offset));
    const cause = isAtEnd ? "it was cut off" : `something else was written into it (${printParseErrorCode(error)})`;
    first ??= { line: firstLine + line, cause };
  };
  attempt(() => visit(text, { onError }, { disallowComments: true }));
  return badFindingsFile(`is not valid JSON${first ? ` at line ${first.line}: ${first.cause}` : ""}`);
}

/** A run that failed has no results either, and must not pass for one that found nothing. */
function finishedRuns({ version, runs }: JsonObject): JsonObject[] {
  if (version !== undefined && !String(version).startsWith("2.1")) {
    throw badFindingsFile(`is SARIF ${oneLine(clip(String(version), 20))}, and only 2.1.0 can be read`);
  }
  const all = objectsOf(runs);
  const hasResults = Array.isArray(runs) && (all.length === 0 || all.some(({ results }) => Array.isArray(results)));
  if (hasResults && !all.some(hasFailed)) return all;
  throw badFindingsFile("holds a run that its tool did not finish", "Mend what stopped the tool, and run it again.");
}

function hasFailed({ results, invocations }: JsonObject): boolean {
  return listIn(results).length === 0 &&
    objectsOf(invocations).some(({ executionSuccessful }) => executionSuccessful === false);
}

function refuseIfTooMany(count: number): void {
  if (count <= MAX_TRIAGE_RESULTS) return;
  throw new Refusal("TOO_MANY_RESULTS", {
    problem: `findingsFile holds ${count} results, and a triage takes ${MAX_TRIAGE_RESULTS}.`,
    next: "Run the tool on one folder, or with fewer rules, and triage that file.",
  });
}
