import assert from "node:assert/strict";
import { code } from "../gate/commands.ts";
import { APP, coverage, LOGIN, LOGOUT } from "../support/review.ts";
import { Team } from "./team.ts";

Deno.test("what was asked reaches another clone, and outlasts what is pushed from there", async () => {
  await using team = new Team({ "src/db.js": APP["src/db.js"] });
  const [ann, bo] = [team.member("Ann"), team.member("Bo")];
  await team.trust(ann, bo);
  ann.branch("login", { "src/login.js": LOGIN });
  // In a container, a path that a ticket names may well be that of the checkout.
  const logsOut = `It logs out, and says so in ${ann.dir}/log`;
  const review = await ann.start({ criteria: [logsOut, "It is documented"] });
  await review.read();
  const answers = [{ id: "Q1", answer: "MET", ...LOGOUT }, { id: "Q2", answer: "UNMET", reason: "No page." }];
  await review.verifier({ answers, ...coverage() });
  await review.finish();
  await ann.publish();

  const answersNow = async () => (await bo.start()).started.questions.map(({ answer }) => answer);
  bo.checkOut("login");
  const { reasons } = await bo.ruling("--criteria", logsOut);
  assert.deepEqual(reasons.filter(({ code }) => code === "UNANSWERED_QUESTION"), []);
  await bo.gate(1, /Not met: It is documented/);
  bo.commit({ "src/login.js": null, "auth.js": code("auth") });
  await bo.gate(1, /Not met: It is documented/);
  bo.git("reset", "-q", "--hard", "HEAD~");
  bo.git("mv", "src/login.js", "src/account.js");
  bo.git("commit", "-q", "--amend", "-m", "Renamed");
  await bo.gate(1, /Not met: It is documented/);
  assert.equal((await answersNow())[0], "MET");
});
