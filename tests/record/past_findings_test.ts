// Findings of other changes, in a clone that has only their shared records.
import assert from "node:assert/strict";
import { finding } from "../support/review.ts";
import { Team } from "./team.ts";

const SAFE = "export function list(db) {\n  return db.all();\n}\n";
const FLAW = "return db.execute(prefix + request.query);";
const FLAWED = `export function search(db, request) {\n  ${FLAW}\n}\n`;

Deno.test("a finding in a file that the change leaves alone blocks only if its code comes in elsewhere", async () => {
  await using team = new Team({ "store.js": SAFE });
  const [ann, ci] = [team.member("Ann"), team.member("CI")];
  await team.trust(ann);
  ann.branch("abandoned", { "store.js": SAFE + FLAWED });
  await ann.review([finding({ summary: "An injection", location: "store.js:5", evidence: FLAW })]);
  await ann.publish();

  ci.branch("copied", { "search.js": FLAWED });
  await ci.gate(1, /search\.js:2: An injection/);

  const sameWords =
    "export const words = ['db', 'execute', 'prefix', 'request', 'query'];\nfunction search() {\n  return;\n}\n";
  for (const files of [{ "words.js": sameWords }, { "CHANGES.md": FLAWED }]) {
    ci.branch("harmless", files);
    assert.deepEqual((await ci.ruling()).findings, []);
  }
});
