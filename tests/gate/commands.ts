import assert from "node:assert/strict";
import { readRequest } from "../../src/cli/request.ts";
import { reportFailure } from "../../src/cli/terminal.ts";
import { createServices } from "../../src/review/services.ts";
import { spawnParser } from "../support/graph.ts";
import { FAST, startReview } from "../support/review.ts";

const { parsers } = createServices({ dataDir: "", roots: [], gitEnv: {}, spawnParser });

/** Runs a command in this process, which is much quicker than starting one. `text` is stdout and stderr together. */
export async function command({ dataDir }, cwd, words, colour = false) {
  let text = "";
  const write = (more) => text += more;
  const host = {
    services: { ...createServices({ dataDir, roots: [], gitEnv: {} }), parsers },
    cwd,
    out: write,
    err: write,
    colour,
    work: {},
  };
  const code = await readRequest(words).then(({ command, args }) => command.run(args, host))
    .catch((error) => reportFailure(error, host));
  return { code, text };
}

/** A check of the gate's exit code in `dir`, and of the reason that it prints. */
export function gateIn(server, dir, ...always) {
  return async (code, reason, ...words) => {
    const ruling = await command(server, dir, ["gate", ...always, ...words]);
    assert.equal(ruling.code, code, ruling.text);
    assert.match(ruling.text, reason);
  };
}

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
