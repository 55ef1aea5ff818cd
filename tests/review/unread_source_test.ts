// Lines that are too long to serve, and changed files that cannot be read.
import assert from "node:assert/strict";
import { holdsCut, lineToServe } from "../../src/base/long_lines.ts";
import { against, branch, PASSED, reviewed } from "../gate/commands.ts";
import { serverTests } from "../support/client.ts";
import { commit } from "../support/git.ts";
import { coverage, FAST, finding, startReview } from "../support/review.ts";

const DATA = "iVBORw0K".repeat(2_500);
const PACKED = "step(1234); ".repeat(2_000);
const picture = (data) => `<svg>\n<image href="data:image/png;base64,${data}" onload="run()"/>\n</svg>\n`;

Deno.test("literals are cut from a line that is too long, and code never is", () => {
  const literals = [
    `"${DATA}"`,
    `\`${DATA}\``,
    `[${"12.5, ".repeat(4_000)}]`,
    JSON.stringify(JSON.stringify(Array(2_000).fill({ name: "it's (b)" }))),
    `'${"<b>bold</b>; ".repeat(2_000)}'`,
    `"${"😀".repeat(5_001)}"`,
  ];
  for (const literal of literals) {
    const served = lineToServe(`use(${literal}); eval(text); use(${literal});`, "a.js");
    assert.ok(holdsCut(served) && served.length < 1_000 && served.isWellFormed(), served.slice(0, 80));
    assert.match(served, /; eval\(text\); use\(/);
  }
  const kept = [PACKED, `// it's ${PACKED} it's`, `"${PACKED}`, `"${"$(rm x) ".repeat(3_000)}"`, DATA.slice(0, 16_000)];
  for (const line of kept) assert.equal(lineToServe(line, "a.js"), line);
  assert.ok(holdsCut(lineToServe("[A link](a.md); ".repeat(2_000), "README.md")));
});

serverTests("what cannot be served whole", {
  async "a long literal is served cut, says so, and a change inside the cut is still a change"(server) {
    const { dir, gate } = branch(server, { "logo.svg": picture(DATA), "README.md": `# Shop\n${PACKED}\n` });
    const review = await startReview(server, dir, { ...FAST, ...against("main") });
    const { text } = await review.read();
    assert.match(text, /iVBO\w*\[… 19\d{3} characters cut, hash \w{8} …\]\w+" onload="run\(\)"/);
    assert.ok(text.length < 8_000);
    const ended = await review.finish();
    assert.equal(ended.json.verdict, "PASS");
    assert.match(JSON.stringify(review.started), /the middle of each long literal is not served/);
    await gate(0, PASSED);
    commit(dir, { "logo.svg": picture(`${DATA.slice(0, 9_000)}X${DATA.slice(9_001)}`) });
    await gate(2, /logo\.svg/);
  },

  async "a cut line can be quoted as it was served, and is never replaced by its mark"(server) {
    const review = await startReview(server, { "logo.svg": picture(DATA) }, FAST);
    const evidence = /<image.*/.exec((await review.read()).text)[0];
    const claim = finding({ location: "logo.svg:2", evidence, suggestedFix: evidence.replace("run()", "") });
    const reply = JSON.stringify(await review.verifier({ issuesRaised: [claim], ...coverage() }));
    assert.match(reply, /holds the mark of a cut/);
  },

  async "an edit beside an old line that is too long passes, and an edit of its code does not"(server) {
    const file = (above, line) => `function build() {\n${above}  ${line}\n  done();\n}\n`;
    const { dir, gate } = branch(server, { "a.js": file("  second();\n", PACKED), "b.js": file("", PACKED) }, {
      "a.js": file("  first();\n", PACKED),
      "b.js": file("  first();\n", PACKED),
    });
    await reviewed(server, dir, [], against("main"));
    await gate(0, PASSED);
    commit(dir, { "a.js": file("  second();\n", `${PACKED}eval(text);`) });
    await reviewed(server, dir, [], against("main"));
    await gate(2, /a\.js \(line-too-long\)/);
  },

  async "a changed file that cannot be opened is unread source"(server) {
    if (Deno.build.os !== "linux") return;
    const scripts = [
      `echo 'eval(text)' > "$(printf 'caf\\351.js')"`,
      `for n in $(seq 25); do mkdir ${"d".repeat(200)}; cd -P ${"d".repeat(200)}; done; echo 'eval(text)' > a.js`,
    ];
    for (const script of scripts) {
      const { dir, gate } = branch(server, { "notes.md": "Notes\n" });
      await reviewed(server, dir, [], against("main"));
      assert.ok(new Deno.Command("bash", { args: ["-c", script], cwd: dir }).outputSync().success);
      await gate(2, /unreadable|Could not read/);
    }
  },
});
