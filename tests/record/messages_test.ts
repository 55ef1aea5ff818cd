import assert from "node:assert/strict";
import { code, PASSED } from "../gate/commands.ts";
import { writeFiles } from "../support/files.ts";
import { finding } from "../support/review.ts";
import { Team } from "./team.ts";

const ONLY_HERE = /Warning: Your decisions count only in this clone/;

Deno.test("what the members of a team are told", async (t) => {
  await using team = new Team();
  const [ada, ben] = [team.member("Ada"), team.member("Ben")];
  ada.branch("early", { "early.js": code("early") });
  await team.trust([ada, "review decide"], ben);
  ada.fetch();
  const early = await ada.review();
  await ada.publish();

  await t.step("a clone that has fetched no record is told how to", async () => {
    const cy = team.member("Cy");
    cy.git("switch", "-q", "early");
    await cy.gate(2, /no review vouches for this code[^]*`elenchus config git \| sh` and then `git fetch`/);
    assert.match((await cy.run("report")).text, /holds no review[^]*`elenchus config git \| sh` and then `git fetch`/);
    cy.fetch();
    await cy.gate(0, /shared by Ada/);
    cy.commit({ "more.js": code("more") });
    assert.deepEqual((await cy.ruling()).warnings, []);
  });

  await t.step("a report agrees with the gate on a branch that is older than the trust", async () => {
    ben.checkOut("early");
    assert.equal((await ben.run("gate", early.id)).code, 0);
    const { text } = await ben.run("report", early.id);
    assert.match(text, /passes the gate[^]*shared without its debate/);
    assert.doesNotMatch(text, /do not merge|does not trust|none took part|0 rounds/);
    const { critic, withoutDebate } = JSON.parse((await ben.run("report", early.id, "--format", "json")).text);
    assert.deepEqual([critic, withoutDebate], ["not-reported", "shared"]);
  });

  ada.branch("flawed", { "run.js": "export function run(text) {\n  return eval(text);\n}\n" });
  const flawed = await ada.review([finding({ location: "run.js:2", evidence: "return eval(text);" })]);
  await ada.publish();

  await t.step("a shared finding has no empty listing", async () => {
    for (const branch of ["early", "flawed"]) {
      ben.checkOut(branch);
      for (const format of ["markdown", "html"]) {
        const { text } = await ben.run("report", flawed.id, "--format", format);
        assert.match(text, /shared without its debate/);
        assert.doesNotMatch(text.split("<script>")[0], /more line|```\w*\n\s*```|none took part/);
      }
    }
    await ben.gate(1, /shows the finding/);
  });

  await t.step("whoever may not decide learns that a decision counts only here", async () => {
    const [{ fingerprint }] = (await ben.ruling()).findings;
    assert.match(await ben.decide("dismiss", fingerprint, "--reason", "It is constant."), ONLY_HERE);
    await ben.gate(0, ONLY_HERE);
    assert.match(await ben.decide("waive", "--reason", "An outage."), ONLY_HERE);
    assert.doesNotMatch(await ada.decide("dismiss", fingerprint, "--reason", "It is constant."), /Warning/);
    assert.deepEqual((await ada.ruling()).warnings, []);
  });

  await t.step("others hear of that decision only where it would have counted", async () => {
    await ben.publish();
    ada.fetch();
    await ada.gate(0, /Ignored: \d decisions? of Ben/);
    ada.git("switch", "-q", "early");
    assert.deepEqual((await ada.ruling()).warnings, []);
  });

  await t.step("a reviewed branch is not called unseen once it is waived and edited", async () => {
    ada.branch("waived", { "one.js": code("one") });
    await ada.review();
    ada.commit({ "two.js": code("two") });
    const waived = await ada.decide("waive", "--reason", "An outage.");
    assert.match(waived, /^The change to one\.js.*two\.js goes unreviewed \(waiver/);
    await ada.gate(0, PASSED);
    writeFiles(ada.dir, { "three.js": code("three") });
    const { exitCode, reasons } = await ada.ruling();
    assert.deepEqual([exitCode, reasons.map(({ code }) => code)], [2, ["NOT_REVIEWED"]]);
    const reopened = await ada.decide("reopen", /waiver (\w+)/.exec(waived)[1], "--reason", "It is back.");
    assert.match(reopened, /needs a review again/);
  });
});
