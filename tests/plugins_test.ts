import assert from "node:assert/strict";
import { parse as parseToml } from "smol-toml";
import { parse as parseYaml } from "yaml";
import { PLUGIN_FILES } from "../scripts/plugins/packages.ts";
import { REPOSITORY } from "./support/cli.ts";
import { withServer } from "./support/client.ts";
import { readTree } from "./support/files.ts";

const filesLike = (pattern) => Object.entries(PLUGIN_FILES).filter(([path]) => pattern.test(path));
const frontMatterOf = (text) => parseYaml(text.split("---\n")[1]);

Deno.test("the plugins are what `deno task plugins` writes", () => {
  const paths = ["plugins", ".claude-plugin", ".cursor-plugin"].flatMap((dir) =>
    Object.keys(readTree(REPOSITORY, dir))
  );
  const onDisk = paths.map((path) => [path, Deno.readTextFileSync(REPOSITORY + path).replaceAll("\r\n", "\n")]);
  assert.deepEqual(Object.fromEntries(onDisk), PLUGIN_FILES);
});

Deno.test("each skill holds the words of its prompt, and the plugins name only core tools", () =>
  withServer(async ({ client }) => {
    const textOf = async (name) => (await client.getPrompt({ name })).messages[0].content.text;
    for (const [path, text] of filesLike(/SKILL\.md$/)) {
      assert.ok(text.includes(await textOf(frontMatterOf(text).name)), path);
    }
    for (const [path, text] of filesLike(/\.toml$/)) {
      assert.ok(parseToml(text).prompt.startsWith(await textOf(/(\w+)\.toml$/.exec(path)[1])), path);
    }
    const core = (await client.listTools()).tools.map(({ name }) => name);
    const named = Object.values(PLUGIN_FILES).join("").replaceAll(
      /mcp_+(plugin_elenchus(-windows)?_)?elenchus_+/g,
      " ",
    );
    assert.deepEqual(named.match(/elenchus_\w+/g).filter((tool) => !core.includes(tool)), []);
  }, { flags: ["--toolset", "core"] }));

Deno.test("only the plugin for Windows needs Node, so the executable alone serves the other", () => {
  const servers = filesLike(/\.json$/).filter(([, text]) => JSON.parse(text).mcpServers?.elenchus);
  assert.equal(servers.length, 8);
  for (const [path, text] of servers) {
    const { command, args } = JSON.parse(text).mcpServers.elenchus;
    if (path.includes("/elenchus-windows/")) assert.equal(command, "node", path);
    else assert.deepEqual([command, ...args], ["elenchus", "--toolset", "core"], path);
  }
});
