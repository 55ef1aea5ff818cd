import type { LineRange } from "../../base/range.ts";
import { VERSION } from "../../base/version.ts";

export interface SarifRule {
  id: string;
  description: string;
  properties?: Record<string, unknown>;
}

export interface SarifResult {
  ruleId: string;
  level: "error" | "warning" | "note";
  message: string;
  /** Relative to `%SRCROOT%`. */
  path: string;
  range: LineRange;
  /** Further keys of SARIF's result object, such as `partialFingerprints` or `suppressions`. */
  extra?: Record<string, unknown>;
}

export interface PhysicalLocation {
  artifactLocation: { uri: string; uriBaseId: string };
  region: LineRange;
}

export interface SarifRun {
  /** The tool whose results these are, if that is not Elenchus. */
  tool?: string;
  rules: readonly SarifRule[];
  results: readonly SarifResult[];
  /** Further keys of SARIF's run object, such as `invocations`. */
  extra?: Record<string, unknown>;
}

interface SarifLog {
  $schema: string;
  version: "2.1.0";
  runs: RunObject[];
}

interface RunObject {
  tool: { driver: { name: string; version?: string; rules: RuleObject[] } };
  results: ResultObject[];
}

interface RuleObject extends Pick<SarifRule, "id" | "properties"> {
  shortDescription: Message;
  fullDescription: Message;
  help: Message;
}

interface ResultObject extends Pick<SarifResult, "ruleId" | "level"> {
  ruleIndex: number;
  message: Message;
  locations: { physicalLocation: PhysicalLocation }[];
}

export interface Message {
  text: string;
}

export function sarifLog(runs: readonly SarifRun[]): SarifLog {
  return { $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: runs.map(runObject) };
}

function runObject({ tool, rules, results, extra }: SarifRun): RunObject {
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
  return { tool: { driver }, results: results.map((result) => resultObject(result, rules)), ...extra };
}

function resultObject(
  { ruleId, level, message, path, range, extra }: SarifResult,
  rules: readonly SarifRule[],
): ResultObject {
  return {
    ruleId,
    ruleIndex: rules.findIndex((rule) => rule.id === ruleId),
    level,
    message: { text: message },
    locations: [{ physicalLocation: physicalLocationOf(path, range) }],
    ...extra,
  };
}

export function physicalLocationOf(path: string, { startLine, endLine }: LineRange): PhysicalLocation {
  return { artifactLocation: { uri: uriOf(path), uriBaseId: "%SRCROOT%" }, region: { startLine, endLine } };
}

function uriOf(path: string): string {
  return path.toWellFormed().split("/").map(encodeURIComponent).join("/");
}
