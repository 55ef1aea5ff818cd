// Reads reviewdog's rdjson, rdjsonl and GitLab Code Quality, in which each result holds all its own facts.
import type { JsonObject } from "../base/json.ts";
import { fieldAt, lineIn, numberIn, objectsOf, textIn, textsIn, wordIn } from "./fields.ts";
import { gradeOf } from "./levels.ts";
import { categoryOf, type ToolPlace, type ToolResult } from "./tool_result.ts";

/** Protocol buffers may give an enum as its number. */
const RDJSON_LEVELS = ["unknown_severity", "error", "warning", "info"];

function placeOf(location: unknown, start: unknown, end: unknown): ToolPlace | undefined {
  const path = textIn(fieldAt(location, "path"));
  if (path === undefined) return undefined;
  const lineOf = (position: unknown) => lineIn(position) ?? lineIn(fieldAt(position, "line"));
  return { path, startLine: lineOf(start), endLine: lineOf(end), column: numberIn(fieldAt(start, "column")) };
}

export function rdjsonResults(file: JsonObject): ToolResult[] {
  return objectsOf(file.diagnostics).map(
    ({ source = file.source, severity = file.severity, code, message, location }) => {
      const rule = textIn(fieldAt(code, "value")) ?? "unknown";
      return {
        tool: textIn(fieldAt(source, "name")) ?? "unknown",
        rule,
        message: textIn(message) ?? rule,
        ...gradeOf(RDJSON_LEVELS[numberIn(severity) ?? -1] ?? severity),
        category: categoryOf([rule]),
        place: placeOf(location, fieldAt(location, "range", "start"), fieldAt(location, "range", "end")),
        flow: [],
      };
    },
  );
}

export function gitlabResults(issues: unknown): ToolResult[] {
  return objectsOf(issues).map(({ engine_name, check_name, description, severity, categories, location }) => {
    const rule = textIn(check_name) ?? "unknown";
    const lines = fieldAt(location, "lines") ?? fieldAt(location, "positions");
    return {
      tool: textIn(engine_name) ?? "Code Quality",
      rule,
      message: textIn(description) ?? rule,
      // GitLab has a level above "critical".
      ...gradeOf(wordIn(severity) === "critical" ? "high" : severity),
      category: categoryOf([...textsIn(categories), rule]),
      place: placeOf(location, fieldAt(lines, "begin"), fieldAt(lines, "end")),
      flow: [],
    };
  });
}
