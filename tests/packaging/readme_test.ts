// Follows the README as a new user does. A scripted agent stands in for Claude Code, which tests/clients runs.
import assert from "node:assert/strict";
import { delimiter, join } from "node:path";
import { blocksOf, needsShell, shellIn, textOf } from "../docs/manual.ts";
import { FIX, FLAW, shop } from "../docs/shop.ts";
import { REPOSITORY } from "../support/cli.ts";
import { withServer } from "../support/client.ts";
import { tempDir } from "../support/files.ts";
import { commit } from "../support/git.ts";
import { startReview } from "../support/review.ts";
import { succeed } from "./tools.ts";

const LINES = blocksOf("README.md").flatMap(({ text }) => text.split("\n"));
const lineWith = (words) => LINES.find((line) => line.includes(words));

/** The plugin that the README installs, as the marketplace lists it. */
function pluginFolder() {
  const [, plugin, marketplace] = /plugin install (\S+)@(\S+)/.exec(lineWith("plugin install"));
  const listed = JSON.parse(textOf(".claude-plugin/marketplace.json"));
  assert.equal(listed.name, marketplace);
  return listed.plugins.find(({ name }) => name === plugin).source;
}

Deno.test("the README leads from a clone to a review, a red gate, a fix and a green one", needsShell, async () => {
  const prefix = tempDir();
  const env = { npm_config_prefix: prefix, npm_config_audit: "false" };
  const clone = tempDir();
  await succeed(["git", "clone", "-q", REPOSITORY, clone]);
  await succeed(["sh", "-c", lineWith("npm install")], { cwd: clone, env });

  const bin = join(prefix, "bin");
  const plugin = pluginFolder();
  const [, skillName] = /`\/elenchus:(\w+)`/.exec(textOf("README.md"));
  const skill = textOf(join(plugin, "skills", skillName, "SKILL.md"));
  const setting = (name) => ({ [name]: JSON.parse(new RegExp(`${name} (\\{.*?\\})`).exec(skill)[1]) });
  const options = { ...setting("differentialConfig"), ...setting("verificationMode") };
  const { command, args } = JSON.parse(textOf(join(plugin, ".mcp.json"))).mcpServers.elenchus;

  await withServer(async (server) => {
    const dir = shop();
    const shell = shellIn(dir, server.dataDir, bin);
    const gate = lineWith("elenchus gate");
    await shell(gate, 2);
    await (await startReview(server, dir, options)).finish([FLAW]);
    assert.match(await shell(gate, 1), /charges NaN/);
    assert.match(await shell(lineWith("elenchus report")), /do not merge/);
    commit(dir, FIX);
    await (await startReview(server, dir, options)).finish();
    await shell(gate);
  }, { command: [command, ...args], env: { PATH: bin + delimiter + Deno.env.get("PATH"), HOME: tempDir() } });

  assert.match(await succeed(["sh", "-c", lineWith("task demo")], { cwd: clone }), /Elenchus: /);
  const [, testTask] = /task (\S+)/.exec(lineWith("task test"));
  assert.match(JSON.parse(textOf("deno.json")).tasks[testTask], /^deno test /);
});
