// A finding that was stored under one masking is found again under another.
import assert from "node:assert/strict";
import { findInOwnFile, markTokens } from "../../src/code/shape/find_tokens.ts";
import { plainTokensOf } from "../../src/code/shape/plain_tokens.ts";
import { citationAt, locate } from "../../src/debate/state/citation.ts";
import { generated } from "./forms.ts";

const VALUE = `${generated("stored")}+/=`;
const LINE = { startLine: 1, endLine: 1 };

/** On which line the stored one is found below a new first line, by its text and by its tokens. */
function foundAt(stored, now) {
  const lines = ["port 1", now, "port 2"];
  const citation = citationAt({ path: "a.conf", ...LINE }, { hash: "", lines: [stored] });
  const mark = markTokens(plainTokensOf("a.conf", `${stored}\nport 2`), LINE);
  return [locate(citation, lines), findInOwnFile(mark, plainTokensOf("a.conf", lines.join("\n")))].map((place) =>
    place?.startLine
  );
}

Deno.test("stored code is found whichever of the two versions has the mask", () => {
  for (
    const form of ["requirepass §", 'login("robot", "§");', 'pair("§", "§")', "token: § # old", "mysql -p§ shop", "§"]
  ) {
    const [bare, masked] = [form.replaceAll("§", VALUE), form.replaceAll("§", "[REDACTED]")];
    assert.deepEqual([foundAt(bare, masked), foundAt(masked, bare)], [[2, 2], [2, 2]], form);
  }
  assert.deepEqual(foundAt("'password' => '[REDACTED]',", "'password' => 'custom-headers',"), [2, 2]);
});

Deno.test("a mask does not stand for other code, nor for the fix", () => {
  const pairs = [
    ["password: [REDACTED]", "password: ${DB_PASSWORD}"],
    ["password: [REDACTED]", "password: null"],
    ['password = "[REDACTED]"', 'password = ""'],
    ["password = [REDACTED]", "password = read(file)"],
    ["return eval(text);", "[REDACTED]"],
    [`login("robot", "${VALUE}");`, 'login("other", "[REDACTED]");'],
  ];
  for (const [stored, now] of pairs) assert.deepEqual(foundAt(stored, now), [undefined, undefined], now);
});
