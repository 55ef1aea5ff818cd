// What a record holds and does not, and that a finding is no less of one for it.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { inflateSync } from "node:zlib";
import { recordWriter } from "../../src/record/published.ts";
import { PASSED } from "../gate/commands.ts";
import { writeFiles } from "../support/files.ts";
import { finding } from "../support/review.ts";
import { Team } from "./team.ts";

const TOKEN = "Zq7xK2mVb9TfLw4RcY8pNd3H";
const PASSWORD = "wombat-Harbour-7741";
const RISKY = `return launchRocket("${TOKEN}", "${PASSWORD}", target + "unquoted words", \`Ann\\'s say\`);`;
const source = (line, above = "") => `${above}export function launch(target) {\n  ${line}\n}\n`;

/** With each record inflated. */
function plainTextOf(stream) {
  return stream.replace(/^eN[\w+/=]{50,}$/gm, (text) => inflateSync(Buffer.from(text, "base64")).toString());
}

Deno.test("a shared finding", async (t) => {
  await using team = new Team({ ".gitignore": ".env\n" });
  const [ann, bo] = [team.member("Ann"), team.member("Bo")];
  await team.trust([ann, "review decide"], bo);
  ann.branch("one", { "launch.js": source(RISKY) });
  // Only her disk says that this value is a secret, so the others see the line unmasked.
  writeFiles(ann.dir, { ".env": `DB_PASSWORD=${PASSWORD}\n` });
  await ann.review([finding({
    summary: `Any target is fired at, with ${TOKEN}, in ${ann.dir}/launch.js`,
    description: "A description of my own.",
    location: "launch.js:2",
    evidence: "return launchRocket(",
  })]);
  const [{ fingerprint }] = (await ann.ruling()).findings;
  await ann.decide("accept", fingerprint, "--reason", `${TOKEN} is a test value of ${ann.dir}.`);
  await ann.decide("reopen", fingerprint, "--reason", "It is not.");
  const shared = plainTextOf((await ann.publish()).stream);

  await t.step("has its summary, and no prose, source, credential or place on a disk", () => {
    assert.match(shared, /Any target is fired at, with \[REDACTED\], in launch\.js"/);
    assert.ok(!shared.includes("s say"));
    const absent = [TOKEN, "wombat", "Harbour", "of my own", "It holds", "Turn 0", "unquoted words", "launchRocket("];
    for (const text of [...absent, ann.dir, ann.dataDir, team.remote]) assert.ok(!shared.includes(text), text);
  });

  await t.step("is found by others in a file that has changed", async () => {
    bo.checkOut("one");
    await bo.gate(1, /launch\.js:2: Any target/);
    bo.commit({ "launch.js": source(RISKY, "// Fires.\n").replaceAll("target", "aim") });
    await bo.gate(1, /launch\.js:3: Any target/);
  });

  await t.step("comes before another's Critic with its code, and is closed for all", async () => {
    bo.commit({ "launch.js": source("return launchRocket(checked(target));") });
    await bo.gate(2, /no Critic has checked the fix/);
    const review = await bo.start();
    await review.read();
    assert.match((await review.send("get_role_prompt", { role: "critic" })).text, /unquoted words/);
    await review.finish();
    assert.ok(!plainTextOf((await bo.publish()).stream).includes("wombat"));
    ann.checkOut("one");
    await ann.gate(0, PASSED);
  });
});

Deno.test("a record names no checkout and no home, and other paths stay as they are", () => {
  const cases = [
    [["/home/ann/app"], "/home/ann", "at /home/ann/app/src/a.js:2, by /home/ann/.netrc", "at src/a.js:2, by ~/.netrc"],
    [["/home/ann/app"], "/home/ann/", "file:///home/ann/app/a.js (/home/ann/app-2)", "a.js (~/app-2)"],
    [["/home/ann/app"], "/home/ann", "docs/home/ann/a.md, /home/anna", "docs/home/ann/a.md, /home/anna"],
    [["C:\\Users\\Ann\\app"], "C:\\Users\\Ann", "c:\\users\\ann\\app\\a.js, C:/Users/Ann/x", "a.js, ~/x"],
    [["/app"], undefined, "GET /app/login", "GET /app/login"],
  ];
  for (const [checkouts, home, reason, shared] of cases) {
    const record = (words) => ({
      reason: words,
      finding: { otherClaims: [words] },
      text: reason,
      files: { reason: {} },
    });
    assert.deepEqual(JSON.parse(recordWriter(checkouts, home)(record(reason))), record(shared));
  }
});

Deno.test("a dismissal of one claim spares no other about that line, though the record reworded it", async () => {
  await using team = new Team();
  const [ann, max] = [team.member("Ann"), team.member("Max")];
  await team.trust(ann, [max, "review decide"]);
  ann.branch("launch", { "launch.js": source(RISKY) });
  const onLine = (summary) => finding({ location: "launch.js:2", evidence: "return launchRocket(", summary });
  await ann.review([onLine("The target is not checked"), onLine(`${ann.dir}/launch.js sends ${TOKEN}`)]);
  await ann.publish();
  max.checkOut("launch");
  await max.decide("dismiss", "SEC-01", "--reason", "The caller checks it.");
  await max.publish();
  ann.fetch();
  for (const member of [max, ann]) await member.gate(1, /SEC-02/);
});
