import { type JsonObject, jsonText } from "../../base/json.ts";
import type { LineRange } from "../../base/range.ts";
import { clip, visible } from "../../base/text.ts";
import { VERSION } from "../../base/version.ts";

export const TEXT_CHARS = 2_000;

export interface SarifRule {
  id: string;
  description: string;
  properties?: JsonObject;
}

export interface SarifResult {
  ruleId: string;
  level: "error" | "warning" | "note";
  message: string;
  /** Relative to `%SRCROOT%`. */
  path: string;
  range: LineRange;
  /** Further keys of SARIF's result object, such as `partialFingerprints` or `suppressions`. */
  extra?: JsonObject;
}

export interface SarifRun {
  /** The tool whose results these are, if that is not Elenchus. */
  tool?: string;
  rules: readonly SarifRule[];
  results: readonly SarifResult[];
  isSuccessful: boolean;
  /** What the run left undone, in plain text. */
  warnings: readonly string[];
  properties?: JsonObject;
}

export function sarifText(runs: readonly SarifRun[]): string {
  return jsonText({
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: runs.map(runObject),
  });
}

function runObject({ tool, rules, results, isSuccessful, warnings, properties }: SarifRun): JsonObject {
  const driver = {
    ...tool === undefined ? { name: "Elenchus", version: VERSION } : { name: tool },
    rules: rules.map(({ id, description, properties }) => ({
      id,
      shortDescription: { text: description },
      fullDescription: { text: description },
      help: { text: description },
      properties,
    })),
  };
  const toolExecutionNotifications = warnings.map((text) => ({ level: "warning", message: { text: plainText(text) } }));
  return {
    tool: { driver },
    results: results.map(({ ruleId, level, message, path, range, extra }) => ({
      ruleId,
      ruleIndex: rules.findIndex((rule) => rule.id === ruleId),
      level,
      message: { text: message },
      locations: [{ physicalLocation: physicalLocationOf(path, range) }],
      ...extra,
    })),
    invocations: [{ executionSuccessful: isSuccessful, toolExecutionNotifications }],
    properties,
  };
}

export function physicalLocationOf(path: string, { startLine, endLine }: LineRange): JsonObject {
  const uri = path.toWellFormed().split("/").map(encodeURIComponent).join("/");
  return { artifactLocation: { uri, uriBaseId: "%SRCROOT%" }, region: { startLine, endLine } };
}

/** A plain-text message of SARIF still has links, `[text](target)`, and placeholders, `{0}`. */
export function plainText(text: string): string {
  return visible(clip(text, TEXT_CHARS)).replace(/[\\[\]]/g, "\\$&").replace(/[{}]/g, "$&$&");
}
