import assert from "node:assert/strict";
import { readRequest } from "../../src/cli/request.ts";
import { reportFailure } from "../../src/cli/terminal.ts";
import { createServices } from "../../src/review/services.ts";
import { spawnParser } from "../support/graph.ts";
import { commit, git, gitRepo } from "../support/git.ts";
import { APP, FAST, startReview } from "../support/review.ts";

const { parsers } = createServices({ dataDir: "", roots: [], gitEnv: {}, spawnParser });

/** Runs a command in this process, which is much quicker than starting one. `text` is stdout and stderr together. */
export async function command({ dataDir }, cwd, words, onTerminal = false) {
  let text = "";
  let stdout = "";
  const write = (more) => text += more;
  const host = {
    services: { ...createServices({ dataDir, roots: [], gitEnv: {} }), parsers },
    cwd,
    out: (more) => (stdout += more, write(more)),
    err: write,
    installation: { command: ["elenchus"], dataDirChosen: false },
    colour: onTerminal,
    isInteractive: onTerminal,
    work: {},
  };
  const code = await readRequest(words).then(({ command, args }) => command.run(args, host))
    .catch((error) => reportFailure(error, host));
  return { code, text, stdout };
}

/** A check of the gate's exit code in `dir`, and of the reason that it prints. */
export function gateIn(server, dir, ...always) {
  return async (code, reason, ...words) => {
    const ruling = await command(server, dir, ["gate", ...always, ...words]);
    assert.equal(ruling.code, code, ruling.text);
    assert.match(ruling.text, reason);
  };
}

/** What `gate --json` prints. */
export async function gateJson(server, dir, ...words) {
  const { code, text } = await command(server, dir, ["gate", "--json", ...words]);
  const ruling = JSON.parse(text);
  assert.equal(ruling.exitCode, code);
  return ruling;
}

/** A branch with one commit on top of main, and the gate with --base main. */
export function branch(server, changes, start = APP) {
  const dir = gitRepo(start);
  git(dir, "switch", "-q", "-c", "feature");
  commit(dir, changes);
  return { dir, gate: gateIn(server, dir, "--base", "main") };
}

export const PASSED = /Gate passed/;
export const against = (baseRef, target = ".") => ({ target, differentialConfig: { baseRef } });
export const code = (name) => `export const ${name} = () => "the value of ${name}";\n`;

/** An ended fast-track review in which the Critic upheld `findings`. */
export async function reviewed(server, project, findings = [], options = {}) {
  const review = await startReview(server, project, { ...FAST, ...options });
  await review.finish(findings);
  return review;
}

/** Has the Critic refute a finding, and the Verifier concede. */
export async function dismiss(review, issueId, citation) {
  await review.critic({ verdicts: [{ issueId, verdict: "INVALID", reason: "It cannot happen.", ...citation }] });
  await review.verifier({ responses: [{ issueId, action: "CONCEDE", reason: "True." }] });
}
