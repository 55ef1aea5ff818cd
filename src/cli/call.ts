import { SHELL_REPLY_SIZE } from "../base/reply_size.ts";
import { visible } from "../base/text.ts";
import { Costs } from "../review/costs.ts";
import { callTool } from "../tools/call_tool.ts";
import { type Command, usageError } from "./command.ts";

const FROM_STDIN = "Windows' cmd has no single quotes: there, pass - and pipe them in, as in " +
  "`elenchus call TOOL - < arguments.json`.";

export const call: Command = {
  summary: "Make one tool call from a shell",
  usage: "call TOOL [JSON|-]",
  details:
    "TOOL may leave out elenchus_. With -, the arguments are read from stdin. The first line printed is JSON;\n" +
    "code, briefs and reports follow it. A refusal is printed the same way, and exits 1.\n\n" +
    `  elenchus call start_session '{"target": "src", "requirements": "Security", "workingDir": "."}'`,
  options: {},
  async run({ positionals: [name, json = "{}", ...extra] }, { services, work, out, readStdin }) {
    if (!name || extra.length > 0) {
      throw usageError(
        "call takes a tool and one JSON argument.",
        `Run \`elenchus call TOOL '{…}'\`, with the JSON in quotes. ${FROM_STDIN}`,
      );
    }
    const args = parseArguments(json === "-" ? await readStdin() : json);
    const { blocks, isError } = await callTool(name, args, {
      services,
      work,
      costs: new Costs(),
      size: SHELL_REPLY_SIZE,
      changed: () => {},
    });
    out(`${blocks.map(visible).join("\n\n")}\n`);
    return isError ? 1 : 0;
  },
};

function parseArguments(json: string): unknown {
  try {
    return JSON.parse(json.replace(/^\ufeff/, "").trim() || "{}");
  } catch {
    throw usageError("The arguments are not valid JSON.", `Quote them for your shell. ${FROM_STDIN}`);
  }
}
