// The shared record in a random history. Every key is trusted, so the model need not know who did what.
import { join } from "node:path";
import { newKeyPair } from "../../src/record/keys.ts";
import { command } from "../gate/commands.ts";
import { FETCH, PUSH } from "../record/team.ts";
import { tempDir } from "../support/files.ts";
import { git, gitWithInput } from "../support/git.ts";
import { Checkout } from "./checkout.ts";

const PAIRS = [await newKeyPair(), await newKeyPair(), await newKeyPair()];
const KEY_FILES = tempDir(Object.fromEntries(PAIRS.map(({ privateKey }, number) => [`${number}.key`, privateKey])));
export const TRUST = PAIRS.map(({ publicKey: key }, number) => ({
  name: `Key ${number}`,
  key,
  may: ["review", "decide"],
}));

/** With any of the keys, so that some reviews are shared by several. */
export async function share(world) {
  if (!world.remote) git(world.remote = tempDir(), "init", "-q", "--bare");
  const { server, dir } = world.checkout;
  const number = world.pick([0, 1, 2]);
  fetchRecord(world);
  const { code, stdout, text } = await command(server, dir, ["share", "--key", join(KEY_FILES, `${number}.key`)]);
  if (code !== 0) throw new Error(text);
  await gitWithInput(dir, ["fast-import", "--quiet"], [stdout]);
  if (world.git("for-each-ref", "refs/elenchus/")) world.git("push", "-q", world.remote, PUSH);
  world.note(`key ${number}: ${text.slice(stdout.length).trim()}`);
}

export function fetchRecord(world) {
  if (!world.remote) return;
  if (!world.git("remote").includes("upstream")) world.git("remote", "add", "upstream", world.remote);
  world.git("fetch", "-q", "upstream", FETCH);
}

/** A teammate takes over, with every commit and with an empty data directory. */
export async function handOver(world) {
  await share(world);
  const { server, dir } = world.checkout;
  world.checkout = new Checkout(server, tempDir());
  world.git("init", "-q");
  const commits = new Set(git(dir, "rev-list", "--reflog", "--branches", "--glob=refs/kept").split("\n"));
  const refspecs = [...commits].map((commit) => `${commit}:refs/kept/${commit}`);
  world.git("fetch", "-q", "--update-head-ok", dir, "refs/heads/*:refs/heads/*", ...refspecs);
  world.git("switch", "-qf", world.branch);
  fetchRecord(world);
  Deno.removeSync(dir, { recursive: true });
  for (const { name } of Deno.readDirSync(server.dataDir)) {
    Deno.removeSync(join(server.dataDir, name), { recursive: true });
  }
}
