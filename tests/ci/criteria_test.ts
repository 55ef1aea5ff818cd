import assert from "node:assert/strict";
import { closingReferences, criteriaIn } from "../../scripts/ci/criteria.ts";
import { MAX_QUESTION_CHARS } from "../../src/base/limits.ts";
import { oneLine } from "../../src/base/text.ts";

const TWO = ["Locks after 3 tries", "Says `why`"];

Deno.test("acceptance criteria are found as people write them", () => {
  const texts = [
    "Intro\n\n## Acceptance criteria\n\n- [ ] Locks after 3 tries\n- [x] Says `why`\n\n## Checklist\n\n- [x] I ran the tests",
    "### ✅ Acceptance Criteria:\r\n1. Locks after\r\n   3 tries\r\n2. Says `why`\r\n---\r\n- Other",
    "**Acceptance criteria:**\n* Locks after 3 tries\n* Says `why`\n\nNotes\n\n- Other",
    "We need a lock.\nDone when\n- Locks after 3 tries\n- Says `why`",
    "Definition of Done\n===\nAll of:\n## Server\n- Locks after 3 tries\n## Client\n- Says `why`\n- [ ]\n# Next\n- Other",
    "### Acceptance criteria\n\n<!-- - An example -->\nLocks after 3 tries\n\nSays `why`\n",
  ];
  for (const text of texts) assert.deepEqual(criteriaIn(text), TWO, text);
});

Deno.test("a criterion keeps its sub-items", () => {
  assert.deepEqual(criteriaIn("# Acceptance criteria\n- Exports:\n  - CSV\n  - JSON"), ["Exports: - CSV - JSON"]);
});

Deno.test("a template's checklist, an empty field and an example are no criteria", () => {
  const texts = [
    "",
    "- [x] I searched the issues",
    "### Acceptance criteria\n\n_No response_\n\n### Version\n\n2",
    "```\n## Acceptance criteria\n- One\n```",
    "<!--\n## Acceptance criteria\n- One\n-->",
    "This meets the acceptance criteria\n- One",
  ];
  for (const text of texts) assert.deepEqual(criteriaIn(text), [], text);
});

Deno.test("closing keywords count only in prose", () => {
  const text = "Fixes #1, closes: team/api#2 and RESOLVED https://github.test/team/shop/issues/3.\n" +
    "See #4. Prefixes #5. `fixes #6`\n\n```\ncloses #7\n```\n<!-- Fixes #8 -->";
  assert.deepEqual(closingReferences(text), ["#1,", "team/api#2", "https://github.test/team/shop/issues/3."]);
});

Deno.test("a criterion is one that a review takes, and stores unchanged", () => {
  const criteria = criteriaIn(`## Done when\n- ${"word ".repeat(600)}\n- It reads \u202eright to left`);
  assert.equal(criteria.length, 2);
  for (const criterion of criteria) {
    assert.ok(criterion.length <= MAX_QUESTION_CHARS);
    assert.equal(oneLine(criterion), criterion);
  }
});
