import { jsonText } from "../base/json.ts";
import { pathWithin } from "../base/paths.ts";
import { chooseOne, SERVER_OPTIONS } from "./arguments.ts";
import { gitSetup } from "./git_config.ts";
import { type Command, type Host, usageError } from "./command.ts";

interface Launch {
  command: string;
  args: string[];
}

interface Client {
  file: string;
  /** How its configuration names the project's folder. Absent if it starts servers somewhere else. */
  projectFolder?: string;
  render(launch: Launch): string;
}

/** A first review parses what it needs of the project, which can outlast a client's default of a minute. */
export const TOOL_TIMEOUT_SECONDS = 300;

/**
 * On Windows npm installs `elenchus` as a batch file, which a client that uses no shell cannot start. Node is a real
 * program wherever npm is, and this script of its uses a shell there alone. It searches the PATH itself, because that
 * shell would look first in the current folder, which is the project under review.
 */
const STARTER = [
  "let words = ['elenchus', ...process.argv.slice(1)];",
  "const shell = process.platform == 'win32', quote = String.fromCharCode(34);",
  "if (shell) {",
  "const places = process.env.PATH.split(';').filter(path.isAbsolute);",
  "const files = places.flatMap((place) => ['.exe', '.cmd'].map((end) => path.join(place, 'elenchus' + end)));",
  "words[0] = files.find(fs.existsSync) ?? assert.fail('elenchus is not on the PATH');",
  "words = [quote + words.join(quote + ' ' + quote) + quote];",
  "}",
  "child_process.spawn(words[0], words.slice(1), { shell, stdio: 'inherit' }).on('exit', (code) => process.exit(code ?? 1));",
].join(" ");

/** Starts the `elenchus` on the PATH, on any system. */
export function launchFromPath(args: string[]): Launch {
  return { command: "node", args: ["-e", STARTER, "--", ...args] };
}

const CLIENTS: Record<string, Client> = {
  "claude-code": {
    file: ".mcp.json at the top of your project",
    projectFolder: ".",
    render: (launch) => asJson("mcpServers", { type: "stdio", ...launch }),
  },
  "claude-desktop": {
    file: "claude_desktop_config.json (Settings > Developer > Edit Config)",
    render: (launch) => asJson("mcpServers", launch),
  },
  codex: {
    file: "~/.codex/config.toml, or .codex/config.toml in your project",
    projectFolder: ".",
    render: asToml,
  },
  copilot: {
    file: "~/.copilot/mcp-config.json",
    projectFolder: ".",
    render: (launch) => asJson("mcpServers", { type: "stdio", ...launch, tools: ["*"] }),
  },
  cursor: {
    file: ".cursor/mcp.json in your project, or ~/.cursor/mcp.json",
    projectFolder: "${workspaceFolder}",
    render: (launch) => asJson("mcpServers", { type: "stdio", ...launch }),
  },
  gemini: {
    file: ".gemini/settings.json in your project, or ~/.gemini/settings.json",
    projectFolder: ".",
    render: (launch) => asJson("mcpServers", launch),
  },
  opencode: {
    file: "opencode.json at the top of your project, or ~/.config/opencode/opencode.json",
    projectFolder: ".",
    render: ({ command, args }) => asJson("mcp", { type: "local", command: [command, ...args] }),
  },
  vscode: {
    file: ".vscode/mcp.json in your project",
    projectFolder: "${workspaceFolder}",
    render: (launch) => asJson("servers", { type: "stdio", ...launch }),
  },
};

export const config: Command = {
  summary: "Print the configuration that connects a client, or git, to this installation",
  usage: `config ${
    Object.keys(CLIENTS).join("|")
  }|git [--portable] [--root DIR]... [--data-dir DIR] [--toolset all|core]`,
  details: "The options that you give become the server's. The configuration goes to stdout, and the name of the\n" +
    "file to put it in goes to stderr. No file is changed.\n\n" +
    "`elenchus config git | sh`, in a clone, makes git fetch and git push carry the shared record.",
  options: {
    portable: { help: "Name no path of this machine, so that a team can commit it. Run it at the top of the project" },
    remote: { value: "NAME", help: "With git: the remote that holds the shared record (default: origin)" },
    ...SERVER_OPTIONS,
  },
  run({ positionals, options }, host) {
    const name = chooseOne(positionals, [...Object.keys(CLIENTS), "git"], "client");
    if (name === "git") {
      const { command, args } = options.portable ? { command: "elenchus", args: [] } : localLaunch(host);
      host.out(gitSetup([command, ...args], String(options.remote ?? "origin")));
      if (host.isInteractive) host.err("To apply this, run in a clone: elenchus config git | sh\n");
      return Promise.resolve(0);
    }
    if (options.remote) throw usageError("--remote is for `config git`.", "Leave it out.");
    const client = CLIENTS[name];
    const launch = options.portable ? portableLaunch(host, client) : localLaunch(host);
    if (typeof options.toolset === "string") launch.args.push("--toolset", options.toolset);
    host.out(client.render(launch));
    host.err(`Merge this into ${client.file}.\n`);
    if (options.portable) {
      const programs = launch.command === "node" ? "`node` and `elenchus`" : "`elenchus`";
      host.err(`Each user needs ${programs} on the client's PATH, and has their own data directory.\n`);
    }
    if (host.services.roots.length === 0) host.err("Add --root DIR to have the runtime deny reads outside DIR.\n");
    return Promise.resolve(0);
  },
};

function localLaunch({ installation, services }: Host): Launch {
  const [command, ...args] = installation.command;
  for (const root of services.roots) args.push("--root", root);
  if (installation.dataDirChosen) args.push("--data-dir", services.store.dataDir);
  return { command, args };
}

function portableLaunch({ installation, services, cwd }: Host, { projectFolder }: Client): Launch {
  const args: string[] = [];
  for (const root of services.roots) {
    if (projectFolder === undefined) {
      throw usageError("This client has no project, so no root is portable for it.", "Leave out --root or --portable.");
    }
    const inProject = pathWithin(cwd, root);
    if (inProject === undefined) {
      throw usageError(
        `The root ${root} lies outside the current folder, so its path would not be portable.`,
        "Run the command at the top of the project, with --root . or a folder below it.",
      );
    }
    args.push("--root", inProject === "." ? projectFolder : `${projectFolder}/${inProject}`);
  }
  // A team that uses the executable may have no Node, and needs none.
  return installation.command.length === 1 ? { command: "elenchus", args } : launchFromPath(args);
}

function asJson(key: string, server: object): string {
  return jsonText({ [key]: { elenchus: server } });
}

/** A JSON string is also a TOML basic string, the backslashes of Windows paths included. */
function asToml({ command, args }: Launch): string {
  return `[mcp_servers.elenchus]
command = ${JSON.stringify(command)}
args = [${args.map((arg) => JSON.stringify(arg)).join(", ")}]
# Without this, Codex drops a server that is slow to start, and does not say so.
required = true
tool_timeout_sec = ${TOOL_TIMEOUT_SECONDS}
`;
}
