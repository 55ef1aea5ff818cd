// @ts-types="@modelcontextprotocol/sdk/types"
import { ClientRequestSchema, type JSONRPCRequest } from "@modelcontextprotocol/sdk/types.js";
import { clip, listSome, oneLine } from "../base/text.ts";

/**
 * A sentence on what is wrong with the parameters of a request, if something is. The SDK would call that an internal
 * error, and answer with its validator's output.
 */
export function problemWithParams(request: JSONRPCRequest): string | undefined {
  const schema = ClientRequestSchema.options.find(({ shape }) => shape.method.value === request.method);
  const issues = schema?.safeParse(request).error?.issues;
  if (!issues) return undefined;
  const problems = issues.map((issue) => {
    const field = oneLine(clip(issue.path.join("."), 80));
    if (issue.code !== "invalid_type") return `${field} is not valid`;
    return `${field} must be of type ${issue.expected === "record" ? "object" : issue.expected}`;
  });
  return `In ${request.method}, ${listSome(problems)}.`;
}
