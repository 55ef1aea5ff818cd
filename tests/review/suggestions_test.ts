import assert from "node:assert/strict";
import { serverTests } from "../support/client.ts";
import { APP, COMPARE, finding, LOGIN, SQL, startReview } from "../support/review.ts";

const BOUND = '  const sql = "SELECT * FROM users WHERE name = ?";';
const PROJECT = {
  ...APP,
  "run.py": "import os\n\ndef run(cmd):\n    os.system(cmd)\n\ndef both(a):\n    check(a)\n    run(a)\n",
  "main.go": "package main\n\nfunc main() {\n\trun(os.Args[1])\n}\n",
  "broken.js": "function early( {\n\nconst total = price * count;\n",
  "package.json": '{\n  "name": "the-shop",\n  "private": true\n}\n',
  "query.sql": "DELETE FROM orders;\n",
  "open.c": "void start(int tls)\n{\n  open_plain(host);\n}\n",
};
const SYSTEM = { location: "run.py:4", evidence: "os.system(cmd)" };
const GO = { location: "main.go:4", evidence: "run(os.Args[1])" };
const OPEN = { location: "open.c:3", evidence: "open_plain(host);" };
const EITHER = "#ifdef USE_TLS\n  if(tls)\n    open_tls(host);\n  else\n#endif\n    open_plain(host);";
const NAME = { location: "package.json:2", evidence: '"name": "the-shop",' };

/** The citation, the suggestion, and then what is kept or why nothing is. */
const CASES = [
  [SQL, BOUND, BOUND],
  [SQL, `${BOUND}\r\n`, BOUND],
  [SQL, "```js\n" + BOUND + "\n```", BOUND],
  [{ ...SQL, location: "src/login.js:9" }, BOUND, BOUND],
  [SQL, "", undefined],
  [SQL, `  ${SQL.evidence} \n`, /same as the lines/],
  [SQL, '  const sql = "SELECT', /syntax error/],
  [COMPARE, "  if (verify(user, password))", /syntax error/],
  [{ ...SQL, location: "src/login.js:3-5" }, BOUND, /not clear which/],
  [SQL, '  const password = "' + "Xk9v" + 'Lm27qp";', /secret/],
  [SQL, `${BOUND} // \u202e`, /invisible/],
  [SYSTEM, "    if cmd:\n        call(cmd)", "    if cmd:\n        call(cmd)"],
  [SYSTEM, "call(cmd)", /syntax error/],
  [{ location: "run.py:8", evidence: "run(a)" }, "      run(quote(a))", /syntax error/],
  [GO, "\trun(clean(os.Args[1]))", "\trun(clean(os.Args[1]))"],
  [GO, "\trun(clean(os.Args[1])", /syntax error/],
  [{ location: "broken.js:3", evidence: "const total = price * count;" }, "const total = 0;", "const total = 0;"],
  [OPEN, EITHER, EITHER],
  [OPEN, EITHER.replace("#endif\n", ""), /syntax error/],
  [OPEN, EITHER.replace("(tls)", "(tls"), /syntax error/],
  [NAME, '  "name": "shop"', /syntax error/],
  [{ location: "query.sql:1", evidence: "DELETE FROM orders;" }, "SELECT (", "SELECT ("],
];

serverTests("a suggested fix", {
  async "is kept if it fits, and otherwise the finding is kept without it"(server) {
    const review = await startReview(server, PROJECT);
    const issuesRaised = CASES.map(([cited, suggestedFix], n) => finding({ summary: `${n}`, ...cited, suggestedFix }));
    const { accepted } = await review.verifier({ issuesRaised });
    const issues = await review.issues();
    for (const [n, [, sent, expected]] of CASES.entries()) {
      const isRejected = expected instanceof RegExp;
      assert.match(accepted[n].suggestionRejected ?? "", isRejected ? expected : /^$/, sent);
      assert.equal(issues[n].suggestedFix, isRejected ? undefined : expected, sent);
    }
  },

  async "is mended by sending the same finding again"(server) {
    const review = await startReview(server);
    await review.verifier({ issuesRaised: [finding({ suggestedFix: "const sql = (" })] });
    const again = await review.verifier({ issuesRaised: [finding({ suggestedFix: BOUND })] });
    assert.deepEqual([again.accepted[0].id, again.rejectedItems], ["SEC-01", []]);
    assert.deepEqual((await review.issues()).map(({ suggestedFix }) => suggestedFix), [BOUND]);
  },

  async "moves with its lines, and lapses when they change, even in indentation"(server) {
    const review = await startReview(server);
    await review.verifier({ issuesRaised: [finding({ suggestedFix: BOUND })] });
    const suggestionAfter = async (text) => {
      review.edit({ "src/login.js": text });
      return (await review.issue("SEC-01")).suggestedFix;
    };
    assert.equal(await suggestionAfter(`// Moved down\n${LOGIN}`), BOUND);
    assert.equal(await suggestionAfter(LOGIN.replace("  const sql", "      const sql")), undefined);
    assert.equal(await suggestionAfter(LOGIN.replace(SQL.evidence, "const sql = bind(name);")), undefined);
  },
});
