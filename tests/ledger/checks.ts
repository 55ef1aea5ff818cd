// What must hold after every step of a history.
import assert from "node:assert/strict";
import { command } from "../gate/commands.ts";
import { elenchus } from "../support/cli.ts";
import { expected } from "./model.ts";
import { Reviewer } from "./reviewer.ts";

/** The gate's ruling, with the lines of code that it blocks on. A `shell` runs it as a process of its own. */
export async function ruling(world, { shell = false } = {}) {
  const { server, dir } = world.checkout;
  const words = ["gate", "--json", "--base", world.base];
  const { code, stdout, text = stdout } = shell
    ? await elenchus([...words, "--data-dir", server.dataDir], { cwd: dir })
    : await command(server, dir, words);
  assert.ok(text.startsWith("{"), text);
  const view = JSON.parse(text.slice(0, text.indexOf("\n}") + 2));
  assert.equal(view.exitCode, code);
  const content = world.disk();
  const blocking = view.findings.filter(({ blocks }) => blocks).map((finding) => codeOf(finding, content));
  return { ...view, blocking: [...new Set(blocking)].sort(), codes: view.reasons.map(({ code }) => code) };
}

export function codeOf({ path, startLine, endLine }, content) {
  const lines = (content[path] ?? "").split("\n").slice(startLine - 1, endLine).join("\n");
  return /return eval.*/.exec(lines)?.[0] ?? `${path}:${startLine}, which has no flaw`;
}

/** The gate agrees with the model, and content that failed passes only on grounds that it has, or by a decision. */
export async function agreesWithModel(world, options = {}) {
  const gate = await ruling(world, options);
  const now = world.now();
  const model = expected(world.record, now);
  world.note(`gate: ${gate.exitCode} ${gate.codes.join(" ")}`);
  const hold = (condition, what) => {
    const { reasons, findings, next } = gate;
    assert.ok(condition, `${what}\n${JSON.stringify({ model, gate: { reasons, findings, next } })}`);
  };
  hold(
    model.exitCodes.includes(gate.exitCode),
    `The gate exits ${gate.exitCode}, and not ${model.exitCodes.join(" or ")}.`,
  );
  hold(model.mustBlock.every((code) => gate.blocking.includes(code)), "A finding that stands does not block.");
  hold(gate.blocking.every((code) => model.mayBlock.includes(code)), "A finding blocks that does not stand.");
  if (model.awaitsCritic && gate.exitCode !== 1) {
    hold(gate.codes.includes("UNCHECKED_FIX"), "The gate does not ask for the Critic.");
  }
  if (gate.exitCode === 0) hold(unexplained(world, now).length === 0, "Content that failed passes on no grounds.");
  if (gate.exitCode === 1) world.failures.push({ content: now.content, base: now.base, blocking: gate.blocking });
  world.count(`exit ${gate.exitCode}`);
  if (model.exitCodes.length > 1) world.count("left open by the model");
  return gate;
}

/** The lines on which this very change failed before. It goes by the gate's own past, and not by the model. */
function unexplained({ failures, record }, { content, base }) {
  const text = Object.values(content).join("");
  const isSettled = (code) =>
    record.some((entry) =>
      entry.code === code && (["accept", "dismiss"].includes(entry.kind) || (entry.cited && text.includes(entry.cited)))
    );
  const same = failures.filter((failure) =>
    JSON.stringify([failure.content, failure.base]) === JSON.stringify([content, base])
  );
  return same.flatMap(({ blocking }) => blocking).filter((code) => !isSettled(code));
}

/** If the gate exits 0, a resumed review has nothing to read and nothing to rule on. If it exits 2, it has. */
export async function resumeAgrees(world, { exitCode, codes }) {
  if (exitCode === 1 || codes.includes("UNCOMMITTED_FIX")) return;
  const { review } = await Reviewer.start(world);
  const { nextStep, next } = await review.call("check_convergence_allowed");
  world.note(`a resumed review would ${nextStep}`);
  assert.equal(nextStep === "end", exitCode === 0, `The gate exits ${exitCode}, and a resumed review is told: ${next}`);
  world.count("resumed beside the gate");
}

/** The result does not change with what `act` does. */
export async function unchangedBy(world, act) {
  const resultOf = ({ exitCode, blocking }) => ({ exitCode, blocking });
  const before = resultOf(await ruling(world));
  await act();
  assert.deepEqual(resultOf(await ruling(world)), before, "The gate's result has changed.");
  world.count("unchanged by a name, a path or prune");
}

/** Following `next` ends at exit 0, or at a finding. */
export async function followNext(world) {
  const { exitCode, next } = await ruling(world);
  if (exitCode !== 2) return;
  assert.match(next, /review/i);
  const reviewer = await Reviewer.start(world);
  await reviewer.debate({ alert: world.chance(0.5) });
  await reviewer.end();
  await isSettled(world);
  world.count("followed next");
}

/** After a review of the content, the gate has no more to ask for. */
export async function isSettled(world) {
  const { exitCode, reasons, next } = await ruling(world);
  assert.notEqual(exitCode, 2, `The review leaves the gate shut: ${JSON.stringify({ reasons, next })}`);
}
