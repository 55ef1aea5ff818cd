import assert from "node:assert/strict";
import * as fc from "fast-check";
import { marked } from "marked";
import { MAX_COMMENT_BYTES } from "../../src/base/limits.ts";
import { oneLine } from "../../src/base/text.ts";
import { byteLength } from "../../src/base/tokens.ts";
import { markdownReport as markdownOf } from "../../src/report/markdown/markdown.ts";
import { reportOf } from "../../src/report/model/report.ts";
import { inline, paragraphs, phrase } from "../../src/report/markdown/escape.ts";
import { cleanSession, crowdedSession, failedSession, HOSTILE, hostileSession, Play } from "./sample_sessions.ts";

const markdownReport = (session, options) => markdownOf(reportOf(session), options);
const OUR_TAGS = "table thead tbody tr th td h2 h3 h4 p strong ul ol li code pre blockquote details summary sub br"
  .split(" ");
const PIECES = [
  ..."`*_~[]()<>&|#@$\\!-+=.:1 \n\t",
  "```",
  "www.",
  "http://",
  "a",
  "<b>",
  "&amp;",
  "<!--",
  "1.",
  "    ",
];
const markup = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 14 }).map((pieces) => pieces.join(""));

function assertInOrder(text, parts) {
  let at = 0;
  for (const part of parts) assert.ok((at = text.indexOf(part, at)) >= 0, `${part} is missing or early in:\n${text}`);
}

function textOf(html) {
  const characters = { lt: "<", gt: ">", amp: "&", quot: '"', "#39": "'" };
  return html.replace(/<[^>]*>/g, "").replace(/&(lt|gt|amp|quot|#39);/g, (_, name) => characters[name]).trim();
}

function assertStaysText(session) {
  const html = marked.parse(markdownReport(session));
  const tags = [...html.matchAll(/<\/?([^\s>]+)/g)].map(([, tag]) => tag);
  assert.deepEqual(tags.filter((tag) => !OUR_TAGS.includes(tag)), []);
  assert.doesNotMatch(textOf(html.replace(/<code[^]*?<\/code>/g, "")), /@|\$|#\d|:\/\/|:smile:/);
  return tags.filter((tag) => /^(?:h\d|details|td|li|strong)$/.test(tag));
}

Deno.test("the verdict comes first, then findings by severity with their code, then all that does not count", () => {
  assertInOrder(markdownReport(failedSession()), [
    "## Elenchus: FAIL, do not merge",
    "2 open findings: 1 CRITICAL, 1 MEDIUM. Not counted: 1 accepted risk and 1 pre-existing finding.",
    "OPEN blocks the merge",
    "7 places that the change affects went unread",
    "| **CRITICAL** | OPEN: SQL injection | `src/db.js:2-3` | blocks the merge, confirmed |",
    "| MEDIUM | DISPUTED: Errors leak |",
    "| HIGH | OLD: An old flaw | `src/cached.js:1` | pre-existing, confirmed |",
    "#### CRITICAL OPEN: SQL injection",
    "return db.query(sql);",
    "client-reported, not run",
    "**Direct callers:** `src/api.js:3`, `src/admin.js:3`.",
    "Critic ruled it valid, citing `src/api.js:3`",
    "#### MEDIUM DISPUTED",
    "disputed · fingerprint",
    "Accepted risks",
    "The proxy limits it.",
    "Pre-existing",
    "Resolved",
    "+ 21",
    "+ 20);",
    "Dismissed",
    "Sign in first",
    "Merged into OPEN.",
    "### Not read",
    "`src/huge.js`: too-large",
    "`src/costly.js`: 2 lines over budget",
    "An invented flaw",
    "Second thoughts",
    "`src/cached.js`: 1 line cached",
    "`src/logo.png`: binary",
    "`0123456789ab`, on search",
    "**Content:**",
    "83% (10 of 12)",
    "fast-track",
    "exhaustive",
    "independent (client-reported)",
    "A citation proves that the code exists",
  ]);
});

Deno.test("only a finished, complete review reads as clean", () => {
  assert.match(markdownReport(cleanSession()), /^## Elenchus: PASS\n\n\*\*No open findings\.\*\*/);
  const converged = markdownReport(new Play().verifier().session);
  assert.match(converged, /^## Elenchus: UNFINISHED, do not merge\n\n\*\*This review has not ended/);
  const unread = markdownReport(new Play({ units: { "src/db.js": { state: "pending" } } }).verifier().end());
  assertInOrder(unread, ["CONDITIONAL", "the review is incomplete", "5 lines not served", "44% (4 of 9)"]);
  for (const text of [converged, unread]) assert.doesNotMatch(text, /PASS|No open findings/);
});

Deno.test("a finding is marked as unchallenged, carried over or awaiting a check of its fix", () => {
  const play = new Play({ mode: "single-pass" });
  play.verifier({ issuesRaised: [play.claim("A", "LOW", "One", "src/db.js", 3)] }).fix("A", "  return [];");
  play.record({ type: "issueChanged", id: "A", set: { carriedFrom: "earlier" } });
  assertInOrder(markdownReport(play.end()), ["unchallenged · fix pending · carried over", "none took part"]);
});

Deno.test("a long report fits its limit, keeps the worst findings and says what it left out", () => {
  const session = crowdedSession(400);
  for (const maxBytes of [2_000, 5_000, 24_000, undefined]) {
    const text = markdownReport(session, { maxBytes });
    assert.ok(byteLength(text) <= (maxBytes ?? MAX_COMMENT_BYTES));
    assert.match(text, /leaves out .*`elenchus report 2026-01-17_src_abc123 --full` has everything/);
    const [named, more] = [text.match(/\| F-\d+: /g).length, Number(/… (\d+) more$/m.exec(text)?.[1] ?? 0)];
    assert.equal(named + more, 400);
    assert.match(text, /CRITICAL\S* \| F-0: /);
  }
  const whole = markdownReport(session, { maxBytes: Infinity });
  assert.equal(whole.match(/^#### /gm).length, 400);
  assert.doesNotMatch(whole, /Shortened/);
});

Deno.test("markup, mentions and escapes stay text", async () => {
  const plain = assertStaysText(hostileSession("word"));
  assert.deepEqual(assertStaysText(hostileSession()), plain);
  assert.ok(textOf(marked.parse(markdownReport(hostileSession()))).includes(oneLine(HOSTILE)));
  const property = fc.property(markup, (text) => assert.deepEqual(assertStaysText(hostileSession(`${text}z`)), plain));
  await fc.assert(property, { seed: 7, numRuns: 200 });
});

Deno.test("any text renders as itself", async () => {
  const property = fc.property(markup, (text) => assert.equal(textOf(marked.parse(inline(text))), oneLine(text)));
  await fc.assert(property, { seed: 7, numRuns: 3000 });
});

Deno.test("a reviewer's backticks and fences set code, and nothing else in the text takes effect", async () => {
  const html = marked.parse(paragraphs("Call `a<b>`, @bob:\n```suggestion\n  if (x) @y\n```\n*done*", 500));
  assert.equal(
    html.replaceAll("\n", ""),
    "<p>Call <code>a&lt;b&gt;</code>, <code>@bob:</code></p><pre><code>  if (x) @y</code></pre><p>*done*</p>",
  );
  const property = fc.property(markup, markup, (first, second) => {
    const html = marked.parse(
      `${phrase(`${first}\`${second}\`${first}`)}\n\n${paragraphs(first + second, 500)}\n\n# End`,
    );
    assert.match(html, /<h1>End<\/h1>\n$/);
    assert.doesNotMatch(html.replace(/<code>[^]*?<\/code>/g, ""), /<(?!\/?(?:p|pre|br|h1)>)|@|\$/);
  });
  await fc.assert(property, { seed: 7, numRuns: 2000 });
});
