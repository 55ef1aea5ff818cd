// For tests that run other people's programs. It needs Linux, `unshare` and `ip`.
import assert from "node:assert/strict";
import { REPOSITORY } from "./cli.ts";

/**
 * Runs the tests of `folder`, or those that the command line names, with loopback as their only network and with mounts
 * of their own. `supplies` says where to find what was fetched for them.
 */
export async function testOnLoopback(folder, supplies) {
  const files = Deno.args.some((word) => word.endsWith(".ts")) ? [] : [folder];
  const test = [Deno.execPath(), "test", "-A", "--no-check", "--parallel", ...files, ...Deno.args];
  const script = 'PATH="$PATH:/usr/sbin" ip link set lo up && exec "$@"';
  const { code } = await new Deno.Command("unshare", {
    args: ["--map-root-user", "--net", "--mount", "sh", "-c", script, "sh", ...test],
    cwd: REPOSITORY,
    env: { ELENCHUS_TEST_SUPPLIES: JSON.stringify(supplies) },
  }).spawn().status;
  Deno.exitCode = code;
}

export function suppliesOf(task) {
  const supplies = Deno.env.get("ELENCHUS_TEST_SUPPLIES") ?? assert.fail(`Run these with \`deno task ${task}\`.`);
  assert.deepEqual(Deno.networkInterfaces().filter(({ name }) => name !== "lo"), []);
  return JSON.parse(supplies);
}
