import assert from "node:assert/strict";
import { environmentFor } from "../../scripts/ci/programs.ts";

Deno.test("no program inherits the key or a token, under whatever name", () => {
  const given = {
    ELENCHUS_KEY: "the-private-key\n",
    TEAM_KEY: "the-private-key",
    ELENCHUS_GITLAB_TOKEN: "the-project-token",
    PACKAGE_ADDRESS: "https://oauth2:the-project-token@gitlab.test/elenchus.git",
    INPUT_KEY: "another",
    CI_DEPLOY_PASSWORD: "",
    MODEL_API_KEY: "the-model-key",
  };
  const { ELENCHUS_DATA_DIR, ...env } = environmentFor({ dataDir: "record" }, given);
  assert.deepEqual([ELENCHUS_DATA_DIR, env], ["record", { MODEL_API_KEY: "the-model-key" }]);
});
