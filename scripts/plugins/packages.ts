// What each client's package holds. The stop hook is a package of its own, because no client installs part of one.
import { jsonText } from "../../src/base/json.ts";
import { VERSION } from "../../src/base/version.ts";
import { launchFromPath, TOOL_TIMEOUT_SECONDS } from "../../src/cli/config.ts";
import { CORE_TOOLS } from "../../src/tools/catalog.ts";
import { CRITIC_TOOLS, criticFile, skillBody, skillFile, SKILLS } from "./texts.ts";

/** Texts by their paths. */
type Files = Record<string, string>;

const AUTHOR = { name: "The Elenchus authors" };
const REVIEW = {
  name: "elenchus",
  version: VERSION,
  description: "A code review that can be checked: the Elenchus server, its skills and a Critic subagent.",
};
const REVIEW_ON_WINDOWS = {
  name: "elenchus-windows",
  version: VERSION,
  description: "Install this in place of elenchus on Windows, if npm installed the command.",
};
const STOP_HOOK = {
  name: "elenchus-stop-hook",
  version: VERSION,
  description: "Sends the agent back, once, when it stops with changes that do not pass the Elenchus gate.",
};

/** The command must be on the PATH: Codex does not expand a plugin's own folder, and npm has no package to run. */
const SERVER_ARGS = ["--toolset", "core"];
/**
 * A manifest has one command for every system, and none serves everybody: npm's `elenchus` is a batch file on Windows,
 * which only Node can be relied on to start, and whoever has the executable may have no Node.
 */
const REVIEW_PACKAGES = [
  { about: REVIEW, server: { command: "elenchus", args: SERVER_ARGS } },
  { about: REVIEW_ON_WINDOWS, server: launchFromPath(SERVER_ARGS) },
];
type ReviewPackage = typeof REVIEW_PACKAGES[number];

/** Codex passes on 10,000 tokens of a reply to its own models, and unless told so only 10,000 bytes to any other. */
const CODEX_SETTINGS = {
  required: true,
  tool_timeout_sec: TOOL_TIMEOUT_SECONDS,
  tools: Object.fromEntries(CORE_TOOLS.map(({ name }) => [name, { output_token_limit: 10_000 }])),
};
const HOOK_TIMEOUT_SECONDS = 120;

function inFolder(folder: string, files: Files): Files {
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));
}

function forEachReviewPackage(files: (one: ReviewPackage) => Files): Files {
  return Object.assign({}, ...REVIEW_PACKAGES.map((one) => inFolder(one.about.name, files(one))));
}

function claudeToolPrefix(plugin: string): string {
  return `mcp__plugin_${plugin}_elenchus__`;
}

function forEachSkill(file: (prompt: typeof SKILLS[number]) => [string, string]): Files {
  return Object.fromEntries(SKILLS.map(file));
}

function manifest(fields: object): string {
  return jsonText({ ...fields, author: AUTHOR, license: "MIT" });
}

function marketplace(folder: string): string {
  const plugins = [REVIEW, REVIEW_ON_WINDOWS, STOP_HOOK].map(({ name, description }) => ({
    name,
    description,
    source: `./${folder}/${name}`,
  }));
  return jsonText({ name: "elenchus", owner: AUTHOR, metadata: { description: REVIEW.description }, plugins });
}

function hooks(event: string, client: string, timeout: number): string {
  return jsonText({
    hooks: { [event]: [{ hooks: [{ type: "command", command: `elenchus hook ${client}`, timeout }] }] },
  });
}

const PLAIN_SKILLS = forEachSkill((prompt) => [`skills/${prompt.name}/SKILL.md`, skillFile(prompt)]);

/** Codex installs from Claude Code's marketplace, and prefers a manifest of its own. */
const CLAUDE_AND_CODEX: Files = {
  ...forEachReviewPackage(({ about, server }) => ({
    ".claude-plugin/plugin.json": manifest(about),
    ".mcp.json": jsonText({ mcpServers: { elenchus: server } }),
    ".codex-plugin/plugin.json": manifest({ ...about, skills: "./skills/", mcpServers: "./codex-mcp.json" }),
    "codex-mcp.json": jsonText({ mcpServers: { elenchus: { ...server, ...CODEX_SETTINGS } } }),
    "agents/elenchus-critic.md": criticFile({ tools: CRITIC_TOOLS.map((tool) => claudeToolPrefix(about.name) + tool) }),
    ...forEachSkill((prompt) => [
      `skills/${prompt.name}/SKILL.md`,
      skillFile(prompt, { "allowed-tools": `${claudeToolPrefix(about.name)}*` }, "$ARGUMENTS"),
    ]),
  })),
  ...inFolder(STOP_HOOK.name, {
    ".claude-plugin/plugin.json": manifest(STOP_HOOK),
    "hooks/hooks.json": hooks("Stop", "claude-code", HOOK_TIMEOUT_SECONDS),
    ".codex-plugin/plugin.json": manifest({ ...STOP_HOOK, hooks: "./hooks/codex.json" }),
    "hooks/codex.json": hooks("Stop", "codex", HOOK_TIMEOUT_SECONDS),
  }),
};

const GEMINI: Files = {
  ...forEachReviewPackage(({ about, server }) => ({
    "gemini-extension.json": jsonText({ ...about, mcpServers: { elenchus: server } }),
    "agents/elenchus-critic.md": criticFile({
      tools: CRITIC_TOOLS.map((tool) => `mcp_elenchus_${tool}`),
      max_turns: 100,
    }),
    ...PLAIN_SKILLS,
    ...forEachSkill((prompt) => [
      `commands/elenchus/${prompt.name}.toml`,
      `description = ${JSON.stringify(prompt.description)}\nprompt = '''\n${skillBody(prompt, "{{args}}")}\n'''\n`,
    ]),
  })),
  ...inFolder(STOP_HOOK.name, {
    "gemini-extension.json": jsonText(STOP_HOOK),
    "hooks/hooks.json": hooks("AfterAgent", "gemini", 1_000 * HOOK_TIMEOUT_SECONDS),
  }),
};

const CURSOR: Files = {
  ...forEachReviewPackage(({ about, server }) => ({
    ".cursor-plugin/plugin.json": manifest({
      ...about,
      skills: "./skills/",
      agents: "./agents/",
      mcpServers: "./mcp.json",
    }),
    "mcp.json": jsonText({ mcpServers: { elenchus: server } }),
    "agents/elenchus-critic.md": criticFile({}),
    ...PLAIN_SKILLS,
  })),
  ...inFolder(STOP_HOOK.name, {
    ".cursor-plugin/plugin.json": manifest({ ...STOP_HOOK, hooks: "./hooks/hooks.json" }),
    "hooks/hooks.json": jsonText({ version: 1, hooks: { stop: [{ command: "elenchus hook cursor" }] } }),
  }),
};

/** By path from the top of the repository. */
export const PLUGIN_FILES: Files = {
  ".claude-plugin/marketplace.json": marketplace("plugins/claude-code"),
  ".cursor-plugin/marketplace.json": marketplace("plugins/cursor"),
  ...inFolder("plugins/claude-code", CLAUDE_AND_CODEX),
  ...inFolder("plugins/gemini", GEMINI),
  ...inFolder("plugins/cursor", CURSOR),
};
