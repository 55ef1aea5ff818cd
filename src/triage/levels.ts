// What the words mean that tools have for severity. Many write their own, whatever their format prescribes.
import type { Severity } from "../debate/state/issue.ts";
import { wordIn } from "./fields.ts";
import type { ToolResult } from "./tool_result.ts";

export type Grade = Pick<ToolResult, "severity" | "unknownLevel">;

const WORDS: [Severity, string][] = [
  ["CRITICAL", "blocker critical"],
  ["HIGH", "error err fatal high"],
  ["MEDIUM", "warning warn major medium moderate"],
  ["LOW", "note none info information informational notice hint suggestion style minor low unknown_severity"],
];

/** A level that is not known is named, and is not taken for the least. A result with none is LOW. */
export function gradeOf(level: unknown): Grade {
  if (level === undefined || level === null || level === "") return { severity: "LOW" };
  const word = wordIn(level) ?? "";
  const known = WORDS.find(([, words]) => words.split(" ").includes(word));
  if (known) return { severity: known[0] };
  return { severity: "MEDIUM", unknownLevel: typeof level === "string" ? level : JSON.stringify(level) };
}
