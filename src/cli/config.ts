import { jsonText } from "../base/json.ts";
import { choose, SERVER_OPTIONS } from "./arguments.ts";
import { type Command, type Host, usageError } from "./command.ts";

interface Launch {
  command: string;
  args: string[];
}

interface Client {
  file: string;
  render(launch: Launch): string;
}

const CLIENTS: Record<string, Client> = {
  "claude-code": {
    file: ".mcp.json at the top of your project",
    render: (launch) => asJson("mcpServers", { type: "stdio", ...launch }),
  },
  "claude-desktop": {
    file: "claude_desktop_config.json (Settings > Developer > Edit Config)",
    render: (launch) => asJson("mcpServers", launch),
  },
  codex: {
    file: "~/.codex/config.toml",
    render: asToml,
  },
  cursor: {
    file: ".cursor/mcp.json in your project, or ~/.cursor/mcp.json",
    render: (launch) => asJson("mcpServers", { type: "stdio", ...launch }),
  },
  vscode: {
    file: ".vscode/mcp.json in your project",
    render: (launch) => asJson("servers", { type: "stdio", ...launch }),
  },
};

export const config: Command = {
  name: "config",
  summary: "Print the configuration that connects a client to this installation",
  usage: `config ${Object.keys(CLIENTS).join("|")} [--root DIR]... [--data-dir DIR] [--toolset all|core]`,
  details: "The options that you give become the server's. The configuration goes to stdout, and the name of the\n" +
    "file to put it in goes to stderr. No file is changed.",
  options: SERVER_OPTIONS,
  run({ positionals, options }, host) {
    const names = Object.keys(CLIENTS);
    if (positionals.length !== 1) throw usageError("Name one client.", `Use one of: ${names.join(", ")}.`);
    const client = CLIENTS[choose(positionals[0], names, "client")];
    host.out(client.render(launchOf(host, options.toolset)));
    host.err(`Merge this into ${client.file}.\n`);
    if (host.services.roots.length === 0) host.err("Add --root DIR to have the runtime deny reads outside DIR.\n");
    return Promise.resolve(0);
  },
};

function launchOf({ installation, services }: Host, toolset: unknown): Launch {
  const [command, ...args] = installation.command;
  for (const root of services.roots) args.push("--root", root);
  if (installation.dataDirChosen) args.push("--data-dir", services.store.dataDir);
  if (typeof toolset === "string") args.push("--toolset", toolset);
  return { command, args };
}

function asJson(key: string, server: object): string {
  return jsonText({ [key]: { elenchus: server } });
}

/** A JSON string is also a TOML basic string, the backslashes of Windows paths included. */
function asToml({ command, args }: Launch): string {
  const list = args.map((arg) => JSON.stringify(arg)).join(", ");
  return `[mcp_servers.elenchus]\ncommand = ${JSON.stringify(command)}\nargs = [${list}]\n`;
}
