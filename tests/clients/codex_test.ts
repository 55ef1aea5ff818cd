import assert from "node:assert/strict";
import { REPOSITORY } from "../support/cli.ts";
import { assertWholePage, flawedBranch, readOnePage, withClient } from "./support.ts";

const configuration = (url) =>
  `model = "scripted"
model_provider = "loopback"
check_for_update_on_startup = false

[analytics]
enabled = false

[model_providers.loopback]
name = "Loopback"
base_url = "${url}/v1"
wire_api = "responses"
`;

Deno.test("Codex installs the plugin, offers its skills, and passes on a whole page", async () => {
  const project = flawedBranch();
  await withClient({
    npmPackage: "@openai/codex@0.177.3",
    project,
    script: readOnePage(project),
    homeFiles: (url) => ({ ".codex/config.toml": configuration(url) }),
  }, async ({ run, turns }) => {
    await run("codex", "plugin", "marketplace", "add", REPOSITORY);
    await run("codex", "plugin", "add", "elenchus@elenchus");
    await run("codex", "exec", "Review this branch.");
    assert.match(turns[0].said, /elenchus:verify/);
    assertWholePage(turns.at(-1).results[1]);
  });
});
