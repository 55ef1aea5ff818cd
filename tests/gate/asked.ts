// A branch with a ticket, for the tests of questions and readers.
import assert from "node:assert/strict";
import { APP, COMPARE, coverage, FAST, LOGIN, LOGOUT, startReview } from "../support/review.ts";
import { branch } from "./commands.ts";

export const criteria = ["Logging out clears the user", "The docs say how to log out", "Passwords are compared"];
export const RESUMED = { ...FAST, differentialConfig: { baseRef: "main", resume: true } };
export const GUIDE = { "guide.md": "Call logout to log out.\n" };
export const DOCS = { location: "guide.md:1", evidence: "Call logout to log out." };
export const met = (id, citation) => ({ id, answer: "MET", reason: "There.", ...citation });
export const unmet = (id) => ({ id, answer: "UNMET", reason: "Nothing does that." });
export const openIn = ({ started }) => started.questions.filter(({ answer }) => !answer).map(({ id }) => id);
export const addsLogin = (server, base) =>
  branch(server, { "src/login.js": LOGIN }, { "src/db.js": APP["src/db.js"], ...base });

export async function answered(review, answers) {
  await review.read();
  assert.deepEqual(
    (await review.verifier({ answers, ...review.quotable && coverage(review.quotable) })).rejectedItems,
    [],
  );
  return await review.finish();
}

/** A branch whose review found the second criterion unmet. */
export async function withoutDocs(server) {
  const { dir, gate } = addsLogin(server);
  await answered(await startReview(server, dir, { ...RESUMED, criteria }), [
    met("Q1", LOGOUT),
    unmet("Q2"),
    met("Q3", COMPARE),
  ]);
  await gate(1, /HIGH COR-01 at the whole change: Not met: The docs say/);
  return { dir, gate };
}
