// key and share.
import { resolve } from "node:path";
import { decode } from "../base/encoding.ts";
import { jsonText } from "../base/json.ts";
import { Refusal } from "../base/refusal.ts";
import { oneLine, plural } from "../base/text.ts";
import { gitUserName } from "../gate/people.ts";
import { type KeyPair, keyPairIn, newKeyPair } from "../record/keys.ts";
import { share as shareRecord } from "../review/ledger/share.ts";
import { openWorkspace } from "../review/open_project.ts";
import { ownKeyPair } from "../review/record/own_key.ts";
import { type Command, type Host, usageError } from "./command.ts";

const PUSH = "elenchus share | git fast-import --quiet && git push origin 'refs/elenchus/*:refs/elenchus/*'";
const MAX_KEY_FILE_BYTES = 64 * 1024;

export const key: Command = {
  summary: "Print the public key with which this data directory signs what it shares",
  usage: "key [--new] [--json]",
  details: `The pair is made at first use. Its records count for others once .elenchus.json on the base has
  "trust": [{ "name": "NAME", "key": "KEY" }]
With "may": ["review", "decide"] there, its decisions and waivers count too.`,
  options: {
    new: { help: "Print a fresh public key, and on a second line its private key. Nothing is stored" },
    json: { help: "Print the same as JSON" },
  },
  async run({ positionals, options }, { services, out }) {
    if (positionals.length > 0) throw usageError("key takes no argument.", "Write `elenchus key`.");
    const shown = options.new ? await newKeyPair() : { publicKey: (await ownKeyPair(services)).publicKey };
    out(options.json ? jsonText(shown) : `${Object.values(shown).join("\n")}\n`);
    return 0;
  },
};

export const share: Command = {
  summary: "Print this repository's reviews and decisions, signed, for git to store and carry",
  usage: "share [--key FILE|-] | git fast-import --quiet",
  details: `It prints what the key's ref lacks. Whoever can fetch the repository can read those findings.

  ${PUSH}
  git fetch origin '+refs/elenchus/*:refs/elenchus-remote/*'

If the push is rejected, fetch, and share again. \`elenchus config git\` makes all this part of git fetch and git push.`,
  options: {
    key: { value: "FILE", help: "Sign with the private key of `key --new` in this file, or with - on stdin" },
  },
  async run({ positionals, options }, host) {
    const { services, cwd, work } = host;
    if (positionals.length > 0) throw usageError("share takes no argument.", `Write: ${PUSH}`);
    if (host.isInteractive) throw usageError("What share prints is for git, and not for a terminal.", `Write: ${PUSH}`);
    const project = { services, work, workspace: openWorkspace(services, cwd) };
    const pair = options.key ? await keyPairAt(String(options.key), host) : await ownKeyPair(services);
    const { stream, reviews, decisions, notes } = await shareRecord(project, pair, gitUserName(project) ?? "");
    host.out(stream);
    for (const note of notes) host.err(`Warning: ${oneLine(note)}\n`);
    if (reviews + decisions > 0) {
      host.err(`Sharing ${plural(reviews, "review")} and ${plural(decisions, "decision")}.\n`);
    }
    return 0;
  },
};

async function keyPairAt(file: string, { cwd, readStdin }: Host): Promise<KeyPair> {
  if (keyPairIn(file)) throw badKey("--key takes the name of a file, and was given the key itself.");
  const pair = keyPairIn(file === "-" ? await readStdin() : readKeyFile(resolve(cwd, file)));
  if (!pair) throw badKey(`${file === "-" ? "The standard input" : oneLine(file)} holds no private key of Elenchus.`);
  return pair;
}

function readKeyFile(path: string): string {
  try {
    return Deno.statSync(path).size > MAX_KEY_FILE_BYTES ? "" : decode(Deno.readFileSync(path)).text;
  } catch (error) {
    throw badKey(`${oneLine(path)} cannot be read: ${oneLine((error as Error).message)}.`);
  }
}

function badKey(problem: string): Refusal {
  return new Refusal("BAD_KEY", {
    problem,
    next: "Give --key a file with what `elenchus key --new` printed, or - to read that from stdin.",
  });
}
