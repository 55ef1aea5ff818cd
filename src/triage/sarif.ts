// Reads SARIF 2.1.0, in which most facts of a result may stand in any of several places.
import { type JsonObject, objectOf } from "../base/json.ts";
import { fieldAt, listIn, numberIn, objectsOf, textIn, textsIn, wordIn } from "./fields.ts";
import { type Grade, gradeOf } from "./levels.ts";
import { sarifPlace } from "./sarif_places.ts";
import { categoryOf, type ToolResult } from "./tool_result.ts";

export function sarifResults(run: JsonObject): ToolResult[] {
  const tool = textIn(fieldAt(run, "tool", "driver", "name")) ?? "unknown";
  const components = [objectOf(fieldAt(run, "tool", "driver")), ...objectsOf(fieldAt(run, "tool", "extensions"))];
  const rules = components.flatMap(({ rules }) => objectsOf(rules));
  const rulesById = new Map(rules.map((rule) => [rule.id, rule]));
  const rulesByStem = new Map(rules.map((rule) => [stemOf(rule.id), rule]));

  return objectsOf(run.results).map((result) => {
    const component = components[1 + (numberIn(fieldAt(result, "rule", "toolComponent", "index")) ?? -1)] ?? {};
    const id = textIn(result.ruleId) ?? textIn(fieldAt(result, "rule", "id"));
    const index = numberIn(result.ruleIndex) ?? numberIn(fieldAt(result, "rule", "index")) ?? -1;
    const rule = objectOf(
      rulesById.get(id) ?? listIn(component.rules)[index] ?? rulesByStem.get(stemOf(id)) ??
        rulesByStem.get(stemOf(id?.replace(/\/[^/]*$/, ""))),
    );
    const ruleId = id ?? textIn(rule.id) ?? "unknown";
    // Ruff describes a rule by the template of its message.
    const description = ["shortDescription", "fullDescription"].map((key) => textIn(fieldAt(rule, key, "text")))
      .find((text) => text && !/\{\w+\}/.test(text));
    const score = gradeOfScore(
      fieldAt(result, "properties", "security-severity") ?? fieldAt(rule, "properties", "security-severity"),
    );
    const tags = [result, rule].flatMap((holder) => textsIn(fieldAt(holder, "properties", "tags")));
    const templates = [rule.messageStrings, component.globalMessageStrings];
    return {
      tool,
      rule: ruleId,
      ruleDescription: description,
      message: messageOf(result.message, templates) ?? description ?? ruleId,
      ...score ?? gradeOf(levelOf(run, result, { ...rule, id: ruleId }, index)),
      category: score ? "SECURITY" : categoryOf([...tags, ruleId, textIn(fieldAt(rule, "properties", "kind")) ?? ""]),
      place: sarifPlace(run, fieldAt(result, "locations", 0)),
      flow: flowOf(run, result, templates),
      setAside: whySetAside(result),
    };
  });
}

/** A result may spell its rule in another way, or add a part after "/". Without the rule it would lose its severity. */
function stemOf(id: unknown): string | undefined {
  return wordIn(id)?.normalize("NFKC").replace(/\.$/, "");
}

/** The bands of CVSS, by which GitHub reads this property. A score of 0 means that there is none. */
function gradeOfScore(written: unknown): Grade | undefined {
  // A tool that formats numbers for its locale writes "9,8".
  const score = numberIn(textIn(written)?.replace(",", ".") ?? written);
  if (score === undefined) return textIn(written) ? gradeOf(written) : undefined;
  if (score >= 9) return { severity: "CRITICAL" };
  if (score >= 7) return { severity: "HIGH" };
  if (score >= 4) return { severity: "MEDIUM" };
  return score > 0 ? { severity: "LOW" } : undefined;
}

function levelOf(run: JsonObject, result: JsonObject, rule: JsonObject, index: number): unknown {
  if (textIn(result.level) || typeof result.level === "number") return result.level;
  if ((wordIn(result.kind) ?? "fail") !== "fail") return "none";
  const invocation = numberIn(fieldAt(result, "provenance", "invocationIndex")) ?? 0;
  const override = objectsOf(fieldAt(run, "invocations", invocation, "ruleConfigurationOverrides"))
    .find(({ descriptor }) => fieldAt(descriptor, "id") === rule.id || fieldAt(descriptor, "index") === index);
  return textIn(fieldAt(override, "configuration", "level")) ??
    textIn(fieldAt(rule, "defaultConfiguration", "level")) ??
    "warning";
}

function whySetAside({ kind, baselineState, suppressions }: JsonObject): ToolResult["setAside"] {
  if (["pass", "notapplicable"].includes(wordIn(kind) ?? "") || wordIn(baselineState) === "absent") {
    return "not-a-failure";
  }
  const statuses = objectsOf(suppressions).map(({ status }) => wordIn(status) ?? "accepted");
  return statuses.length > 0 && statuses.every((status) => status === "accepted") ? "suppressed" : undefined;
}

function messageOf(value: unknown, templates: readonly unknown[]): string | undefined {
  const message = objectOf(value);
  const candidates = [message, ...templates.map((byId) => objectOf(fieldAt(byId, String(message.id))))];
  const text = candidates.map(({ text, markdown }) => textIn(text) ?? textIn(markdown)).find(Boolean) ?? textIn(value);
  const values = listIn(message.arguments);
  const filled = values.length === 0 ? text : text?.replace(/\{(\d+)\}|\{\{|\}\}/g, (token, number) => {
    return number === undefined ? token[0] : textIn(values[number]) ?? token;
  });
  // "[user input](1)" links to one of the result's other locations.
  return filled?.replace(/(?<!\w)\[([^[\]]{1,200})\]\(\d+\)/g, "$1");
}

/** Of several flows to one place, the first. */
function flowOf(run: JsonObject, result: JsonObject, templates: readonly unknown[]): ToolResult["flow"] {
  return objectsOf(fieldAt(result, "codeFlows", 0, "threadFlows", 0, "locations")).flatMap((step) => {
    const location = step.location ?? fieldAt(run, "threadFlowLocations", numberIn(step.index) ?? -1, "location");
    const place = sarifPlace(run, location);
    return place ? [{ ...place, message: messageOf(fieldAt(location, "message"), templates) ?? "" }] : [];
  });
}
