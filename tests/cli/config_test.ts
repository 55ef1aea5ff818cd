import assert from "node:assert/strict";
import { delimiter, isAbsolute } from "node:path";
import { parse as parseToml } from "smol-toml";
import { config, launchFromPath } from "../../src/cli/config.ts";
import { elenchus, installedBin, runProgram } from "../support/cli.ts";
import { tempDir } from "../support/files.ts";

const WINDOWS = { command: "C:\\Program Files\\nodejs\\node.exe", args: ['C:\\Users\\Zoë "Z"\\elenchus.mjs'] };

async function configure(client) {
  const printed = { out: "", err: "" };
  await config.run({ positionals: [client], options: {} }, {
    installation: { command: [WINDOWS.command, ...WINDOWS.args], dataDirChosen: false },
    services: { roots: [] },
    out: (text) => printed.out += text,
    err: (text) => printed.err += text,
  });
  return printed;
}

Deno.test("each client gets its own format, and is told the file", async () => {
  const typed = { elenchus: { type: "stdio", ...WINDOWS } };
  const expected = {
    "claude-code": [" .mcp.json", JSON.parse, { mcpServers: typed }],
    "claude-desktop": ["claude_desktop_config.json", JSON.parse, { mcpServers: { elenchus: WINDOWS } }],
    codex: [".codex/config.toml", parseToml, {
      mcp_servers: { elenchus: { ...WINDOWS, required: true, tool_timeout_sec: 300 } },
    }],
    copilot: ["mcp-config.json", JSON.parse, { mcpServers: { elenchus: { ...typed.elenchus, tools: ["*"] } } }],
    gemini: [".gemini/settings.json", JSON.parse, { mcpServers: { elenchus: WINDOWS } }],
    opencode: ["opencode.json", JSON.parse, {
      mcp: { elenchus: { type: "local", command: [WINDOWS.command, ...WINDOWS.args] } },
    }],
    cursor: [".cursor/mcp.json", JSON.parse, { mcpServers: typed }],
    vscode: [".vscode/mcp.json", JSON.parse, { servers: typed }],
  };
  for (const [client, [file, parse, content]] of Object.entries(expected)) {
    const { out, err } = await configure(client);
    assert.deepEqual(structuredClone(parse(out)), content);
    assert.ok(err.includes(file), err);
  }
});

Deno.test("an unknown client is refused with the list", async () => {
  await assert.rejects(configure("vs-code"), ({ next }) => /Did you mean vscode\?.*claude-desktop/.test(next));
});

Deno.test("the command starts this installation from any folder, with the options given", async () => {
  const [root, dataDir] = [tempDir(), tempDir()];
  const options = ["--root", ".", "--data-dir", dataDir, "--toolset", "core"];
  const { stdout } = await elenchus(["config", "vscode", ...options], { cwd: root });
  const { command, args } = JSON.parse(stdout).servers.elenchus;
  assert.ok(isAbsolute(command));
  assert.deepEqual(args.slice(-6), ["--root", root, "--data-dir", dataDir, "--toolset", "core"]);
  assert.match((await runProgram([command, ...args, "--version"], { cwd: tempDir() })).stdout, /^elenchus \d/);
});

Deno.test("--portable names no path of this machine", async () => {
  const cwd = tempDir({ "src/a.js": "" });
  const portable = (client, ...options) => elenchus(["config", client, "--portable", ...options], { cwd });
  const [claude, cursor, outside, desktop] = await Promise.all([
    portable("claude-code", "--root", cwd, "--toolset", "core"),
    portable("cursor", "--root", "src"),
    portable("codex", "--root", tempDir()),
    portable("claude-desktop", "--root", "."),
  ]);
  const launch = { type: "stdio", ...launchFromPath(["--root", ".", "--toolset", "core"]) };
  assert.deepEqual(JSON.parse(claude.stdout), { mcpServers: { elenchus: launch } });
  assert.deepEqual(JSON.parse(cursor.stdout).mcpServers.elenchus.args.slice(-2), ["--root", "${workspaceFolder}/src"]);
  assert.deepEqual([outside.code, outside.stdout, desktop.code], [2, "", 2]);
  assert.match(outside.stderr, /outside the current folder/);
});

// tests/windows starts it where `elenchus` is a batch file.
Deno.test(
  "a portable launch passes on its arguments and the exit code",
  { ignore: Deno.build.os === "windows" },
  async () => {
    const { command, args } = launchFromPath(["--root", "no such; $folder"]);
    const env = { PATH: installedBin() + delimiter + Deno.env.get("PATH"), ELENCHUS_DATA_DIR: tempDir() };
    const { code, stderr } = await runProgram([command, ...args], { env });
    assert.equal(code, 2);
    assert.match(stderr, /no such; \$folder does not exist/);
  },
);
