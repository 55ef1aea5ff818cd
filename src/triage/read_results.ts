// Tells which format a findings file has, and refuses one that is cut off, foreign or too long.
import { isRecord, type JsonObject } from "../base/json.ts";
import { MAX_TRIAGE_RESULTS } from "../base/limits.ts";
import { Refusal } from "../base/refusal.ts";
import { clip, oneLine } from "../base/text.ts";
import { fieldAt, listIn, objectsOf } from "./fields.ts";
import { gitlabResults, rdjsonResults } from "./flat_formats.ts";
import { sarifResults } from "./sarif.ts";
import type { ToolResult } from "./tool_result.ts";

const WRITE_AGAIN = "Have the tool write SARIF 2.1.0, rdjson or GitLab Code Quality to a file, and name that file.";

export function badFindingsFile(cause: string, next = WRITE_AGAIN): Refusal {
  return new Refusal("BAD_FINDINGS_FILE", { problem: `findingsFile ${cause}.`, next });
}

export function readResults(text: string): ToolResult[] {
  const json = parse(text.trim());
  if (isRecord(json) && "runs" in json) {
    const runs = finishedRuns(json);
    refuseIfTooMany(runs.reduce((sum, { results }) => sum + listIn(results).length, 0));
    return runs.flatMap(sarifResults);
  }
  if (isRecord(json) && Array.isArray(json.diagnostics)) {
    refuseIfTooMany(json.diagnostics.length);
    return rdjsonResults(json);
  }
  if (Array.isArray(json) && (json.length === 0 || json.some(isCodeQualityIssue))) {
    refuseIfTooMany(json.length);
    return gitlabResults(json);
  }
  throw badFindingsFile(
    "is JSON, but not SARIF (with runs), rdjson (with diagnostics) or a list of Code Quality issues",
  );
}

function isCodeQualityIssue(item: unknown): boolean {
  return fieldAt(item, "description") !== undefined && fieldAt(item, "location", "path") !== undefined;
}

/** The parser's own message is not passed on, because it quotes the file. */
function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    if (text === "") throw badFindingsFile("is empty, so the tool may have failed before it wrote anything");
    if (!/^[[{]/.test(text)) {
      throw badFindingsFile("does not begin as JSON: it has another format, or log lines on top");
    }
    throw badFindingsFile("is not valid JSON: it was cut off, or something else was written into it");
  }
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
