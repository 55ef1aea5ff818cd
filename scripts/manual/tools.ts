// The tools, from their own declarations.
import { listTools } from "../../src/tools/call_tool.ts";
import { CORE_TOOLS, TOOLS } from "../../src/tools/catalog.ts";
import { schemaOf, sketchOf } from "../../src/tools/frame/schema.ts";
import type { Tool } from "../../src/tools/frame/tool.ts";

export function coreTools(): string {
  return CORE_TOOLS.map(section).join("\n\n");
}

export function otherTools(): string {
  const items: string[] = [];
  for (const tool of TOOLS) {
    if (CORE_TOOLS.includes(tool)) continue;
    items.push(`- \`${tool.name}\`: ${tool.description} Takes \`${sketchOf(schemaOf(tool), 4)}\`.`);
  }
  return items.join("\n");
}

export function toolSnapshot(): string {
  return `${JSON.stringify(listTools("all"), null, 1)}\n`;
}

function section(tool: Tool): string {
  const { properties = {}, required = [] } = schemaOf(tool);
  const inputs: string[] = [];
  for (const [name, schema] of Object.entries(properties)) {
    let line = `- \`${name}${required.includes(name) ? "" : "?"}\`: \`${sketchOf(schema, 3)}\`.`;
    if (schema.description) line += ` ${schema.description}.`;
    if (schema.default !== undefined) line += ` Default: \`${schema.default}\`.`;
    inputs.push(line);
  }
  return `### ${tool.name}\n\n${tool.description}\n\n${inputs.join("\n")}`;
}
