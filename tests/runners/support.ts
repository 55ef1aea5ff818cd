import { delimiter, dirname, join } from "node:path";
import { succeed } from "../packaging/tools.ts";
import { installedBin, REPOSITORY, SCRIPTED_AGENT } from "../support/cli.ts";
import { tempDir } from "../support/files.ts";
import { git, gitRepo } from "../support/git.ts";
import { suppliesOf } from "../support/loopback.ts";
import { APP, COMPARE, LOGIN, SQL } from "../support/review.ts";

export const SUPPLIES = suppliesOf("test:runners");
export const NODE = Deno.env.get("ELENCHUS_TEST_NODE") ?? (await succeed(["node", "-p", "process.execPath"])).trim();
export const manual = (name) => Deno.readTextFileSync(join(REPOSITORY, "docs", name));

/** LOGIN with its CRITICAL mended, and with both of its flaws mended. */
export const HALF_MENDED = LOGIN.replace(SQL.evidence, "const sql = userByName(name);");
export const MENDED = HALF_MENDED.replace(COMPARE.evidence, "if (matches(user, password)) {");

/** All that a runner gets: a scratch HOME, no credential, and npm's packages from a cache. */
export function scratchEnvironment(...bins) {
  return {
    HOME: tempDir(),
    TMPDIR: tempDir(),
    PATH: [...bins, dirname(NODE), "/usr/bin", "/bin"].join(delimiter),
    DO_NOT_TRACK: "1",
    DENO_DIR: SUPPLIES.denoDir,
    DENO_NO_UPDATE_CHECK: "1",
    npm_config_cache: SUPPLIES.npmCache,
    npm_config_registry: SUPPLIES.registry,
    npm_config_offline: "true",
    npm_config_update_notifier: "false",
  };
}

/** A repository on its branch `change`, which as yet changes nothing. */
export function shop(files = {}) {
  const origin = gitRepo({ "src/db.js": APP["src/db.js"], ...files });
  git(origin, "switch", "-qc", "change");
  return origin;
}

const AGENT = join(installedBin({ agent: SCRIPTED_AGENT }), "agent");

/** A reviewer's command, and what it was given each time that it ran. */
export function scriptedReviewer() {
  const log = tempDir({ given: "" });
  return {
    command:
      `{ env; echo THE PROMPT; } >> ${log}/given; tee -a ${log}/given | ${AGENT} --mcp-config "$ELENCHUS_MCP_CONFIG"`,
    given: () => Deno.readTextFileSync(join(log, "given")),
    runs: () => Deno.readTextFileSync(join(log, "given")).split(/^THE PROMPT$/m).length - 1,
  };
}

export const INSTALLED = [NODE, join(SUPPLIES.installed, "elenchus")];

export async function newKeyPair() {
  return JSON.parse(await succeed([...INSTALLED, "key", "--new", "--json", "--data-dir", tempDir()]));
}
