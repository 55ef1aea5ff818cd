import assert from "node:assert/strict";
import { maskKnown } from "../../src/secrets/mask.ts";
import { findQuote } from "../../src/quotes/find_quote.ts";
import { decodeSource } from "../../src/workspace/source.ts";

const ORDERS = `import { store } from "./store.js";

export async function refund(order, options) {
  const rows = await store.query(\`SELECT total FROM orders WHERE id = \${order.id}\`);
  if (order.owner !== options.user && !options.force) { // owners only
    return false;
  }
  const amount = rows[0].total
    - order.shippingFee
    + order.credit;
  const merged = {
    ...defaults,
    ...options,
    404: "No such order",
  };
  notify(order.owner, ...options.extra);
  store.save(order.id, amount, merged);
  return false;
}

export function cancel(order) {
  i++;
  return false;
}
`;

function cite(evidence, line, { text = ORDERS, path = "orders.js", endLine = line } = {}) {
  const source = decodeSource(path, new TextEncoder().encode(text));
  return findQuote(source.lines, maskKnown(evidence, source.secrets), { startLine: line, endLine });
}

/** Each case is evidence and the lines that it must be found at, cited at the first of them. */
function accepts(name, cases, file) {
  Deno.test(`quote: ${name}`, () => {
    for (const [evidence, startLine, endLine = startLine] of cases) {
      const expected = { found: true, range: { startLine, endLine }, relocated: false };
      assert.deepEqual({ evidence, ...cite(evidence, startLine, file) }, { evidence, ...expected });
    }
  });
}

function rejects(name, cases, file) {
  Deno.test(`quote: ${name} is rejected`, () => {
    assert.deepEqual(cases.filter((evidence) => cite(evidence, 5, file).found), []);
  });
}

const SAVE = "store.save(order.id, amount, merged);";
const NOTIFY = "notify(order.owner, ...options.extra);";

accepts("spacing and line breaks are forgiven", [
  [SAVE, 17],
  ["store.save( order.id,amount,\tmerged );", 17],
  ["store\n  .save(\n    order.id,\n    amount,\n    merged\n  );", 17],
  ["const amount = rows[0].total - order.shippingFee + order.credit;", 8, 10],
  [`${NOTIFY}\r\n\r\n${SAVE}\r\n`, 16, 17],
  ["order.owner!==options.user", 5],
  ["i++;", 22],
]);

accepts("fences are forgiven", [
  ["```\n" + SAVE + "\n```", 17],
  ["```javascript\n" + SAVE + "\n```\n", 17],
  ["````js title=orders.js\n" + SAVE + "\n````", 17],
  ["```js\n// src/orders.js:17\n" + SAVE + "\n```", 17],
  ["~~~js\n" + SAVE + "\n~~~", 17],
  ["```js\n" + SAVE, 17],
  ["```js\n" + SAVE + "```", 17],
  ["```" + SAVE + "```", 17],
  ["```js " + SAVE + "```", 17],
  ["In refund (orders.js:17): ```js\n" + SAVE + "\n```\nNothing checks the amount.", 17],
  ["First\n```\n  return false;\n```\nand later:\n```js\n17| " + SAVE + "\n```", 6, 17],
  ["```js\n" + SAVE + "\n```\nHere `amount` comes from `rows`.", 17],
]);

accepts(
  "line numbers are forgiven",
  ["17: ", "17:", "17| ", " 17 | ", "+17| ", "+ 17| ", "> 17 | ", "line 17: ", "Line 17 - ", "L17 ", "L17: ", "   17→"]
    .concat(["17\t", "17   ", "17. ", "[17] ", "17│ ", "orders.js:17: ", "src/orders.js:17:3: ", "17: + ", "17 +    "])
    .flatMap((prefix) => [[prefix + SAVE, 17], [`${prefix}${NOTIFY}\n${prefix}${SAVE}`, 16, 17]])
    .concat([["19| }\n20|\n21| export function cancel(order) {", 19, 21], ['14| 404: "No such order",', 14]]),
);

accepts("diff markers are forgiven", [
  [`+  ${SAVE}`, 17],
  [`-${NOTIFY}\n-${SAVE}`, 16, 17],
  [`> ${SAVE}`, 17],
  [`--- a/orders.js\n+++ b/orders.js\n@@ -16,1 +16,2 @@ function refund\n   ${NOTIFY}\n+  ${SAVE}`, 16, 17],
  ["```diff\n+  const amount = rows[0].total\n     - order.shippingFee\n+    + order.credit;\n```", 8, 10],
]);

accepts("omissions are forgiven", [
  ...["...", "…", "// ...", "# ...", "/* ... */", "[...]", "// ... rest of the function", "  // …"]
    .map((gap) => [`export async function refund(order, options) {\n${gap}\n${SAVE}`, 3, 17]),
  ["store.save(order.id, ..., merged);", 17],
  ["store.save(order.id, …)", 17],
  ["export function cancel(order) { ... }", 21, 24],
  ["export function cancel(order) { /* ... */ }", 21, 24],
  ["const rows = await store.query(`SELECT tot...", 4],
  ["...store.query(`SELECT total", 4],
  [`const merged = {\n...defaults,\n...\n${NOTIFY}`, 11, 16],
  ["notify(..., ...options.extra);", 16],
  [`const merged = {\n${SAVE}`, 11, 17],
  ["if (order.owner !== options.user && !options.force) {\n  return false;\n}", 5, 7],
  [`6: return false;\n17: ${SAVE}`, 6, 17],
]);

accepts("prose around backticks is forgiven", [
  ["`" + SAVE + "`", 17],
  ["The call `store.save(order.id, amount, merged)` isn't awaited (see above).", 17],
  ["Line 17: `" + SAVE + "` - never awaited", 17],
  ["**Evidence** (`orders.js:17`): `" + SAVE + "`", 17],
  ["It runs `" + NOTIFY + "` before `" + SAVE + "`.", 16, 17],
  ["- `" + NOTIFY + "`\n- `" + SAVE + "`", 16, 17],
  ["`" + NOTIFY + "` -> `" + SAVE + "`", 16, 17],
  ["`" + NOTIFY + "\n" + SAVE + "`", 16, 17],
  ["In `cancel()` nothing like `" + SAVE + "` follows, and `amount` is unchecked; `!==` is fine.", 17],
  ["In refund() the call `" + SAVE + "` trusts order.id, e.g. from a form.", 17],
  ["if the owner differs, `" + SAVE + "` still runs", 17],
  ["这里的`" + SAVE + "`没有等待（第17行）。", 17],
  ["See ``store.query(`SELECT total FROM orders WHERE id = ${order.id}`)`` here", 4],
  ["See `store.query(`SELECT total FROM orders WHERE id = ${order.id}`)` here", 4],
  ["See `store.query(\\`SELECT total FROM orders WHERE` here", 4],
  ["`" + SAVE + "`: see https://docs.test/save?v=2", 17],
  ["It ends with `i++;` and no check", 22],
]);

accepts("code that only looks like decoration matches", [
  ["...defaults,", 12],
  ["...defaults,\n...options,", 12, 13],
  ["- order.shippingFee", 9],
  ["- order.shippingFee\n+ order.credit;", 9, 10],
  ['404: "No such order",', 14],
  ["await store.query(`SELECT total FROM orders WHERE id = ${order.id}`);", 4],
  ["```\n4| const rows = await store.query(`SELECT total FROM orders WHERE id = ${order.id}`);\n```", 4],
]);

accepts("a line of dots and a fence can be code", [["def run(self):\n    ...", 1, 2], ['help = """\n```sh', 3, 4]], {
  path: "stub.py",
  text: 'def run(self):\n    ...\nhelp = """\n```sh\n"""\n',
});

accepts("control characters match raw or spelled out", [['log("\x1b[31m")', 1], ['log("\\u001b[31m")', 1]], {
  text: 'log("\x1b[31m")\n',
});

rejects("a changed operator or name", [
  "if (order.owner != options.user && !options.force) {",
  "if (order.owner !== options.user || !options.force) {",
  "if (order.owner !== options.user && options.force) {",
  "store.save(order.id, Amount, merged);",
  "+ order.shippingFee",
  '500: "No such order",',
  "store.save(order.id, ...amount, merged);",
  "...order.shippingFee",
  "constamount = rows[0].total",
]);

rejects("part of a name or operator at the edge", [
  "fund(order, options)",
  "store.save(order.id, amo",
  "== options.user && !options.force",
  "if (order.owner !=",
  "& !options.force) {",
]);

rejects("invented code around a real span", [
  "run(`SELECT total FROM orders`);",
  "const sql = `SELECT total FROM orders`;",
  "return `SELECT total FROM orders`",
  "sql`SELECT total FROM orders`",
  "`SELECT total FROM orders` + tail",
  "`SELECT total FROM orders` ? a : b",
  "[`SELECT total FROM orders`, tail]",
  "sql: `SELECT total FROM orders`,",
  "`" + SAVE + "`\norder.isPaid",
  "`SELECT total FROM orders`.concat(tail)",
  "`" + SAVE + "`\neval(order.note);",
  "```\n" + SAVE + "\n```\norder.paid = true",
  "import os\n`" + SAVE + "`",
  "After `" + SAVE + "` it goes on to call eval(order.note) on the note.",
  "After `" + SAVE + "` the handler sets paid = true for everybody.",
  "After `" + SAVE + "` comes `eval(x)`.",
  "After `" + SAVE + "` comes `eval`.",
]);

rejects("a half-invented or reordered quote", [
  `${SAVE}\naudit(order);`,
  `${SAVE}\n...\naudit(order);`,
  `${SAVE} // never awaited`,
  `// never awaited\n${SAVE}`,
  "// id is not escaped\nconst rows = await store.query(`SELECT total FROM orders WHERE id = ${order.id}`);",
  `${SAVE}\n${SAVE}`,
  `${SAVE}\n${NOTIFY}`,
  `${SAVE}\n...\n${NOTIFY}`,
  "`" + SAVE + "` and `" + NOTIFY + "`",
  `-${SAVE}\n+await ${SAVE}`,
  "const amount =\norder.credit;",
  "const rows = await store.query( ... force ... extra",
]);

rejects(
  "an invented line of plain words after a real span",
  ["return user if user is not None else admin", "for row in rows:", "admin: true", "chmod 777 /etc/passwd"]
    .map((line) => `\`${SAVE}\`\n${line}`),
);

rejects("part of a number", ["const timeout = 1", "5 * secondsLeft;"], {
  text: "const timeout = 1.5 * secondsLeft;\n",
});

accepts("a secret by itself is long enough", [["hunter2" + "-Xy9!", 1]], {
  text: `const password = "${"hunter2"}-Xy9!";\n`,
});

rejects("too little", [
  "",
  " \n",
  "...",
  "```\n```",
  "};",
  "17|",
  "order.id",
  "`amount`",
  "const ... rows ... await ... store ... query",
  "const\namount\nmerged\nnotify\nstore",
  "The amount is saved without a check.",
  "x".repeat(20_001),
]);

Deno.test("quote: the nearest true place wins", () => {
  const lineOf = (evidence, line) => cite(evidence, line).range.startLine;
  assert.deepEqual([1, 11, 12, 13, 20, 22, 999].map((line) => lineOf("return false;", line)), [
    6,
    6,
    6,
    18,
    18,
    23,
    23,
  ]);
  assert.deepEqual(cite("return false;\n}\n...\ni++;", 1).range, { startLine: 18, endLine: 22 });
  assert.deepEqual(cite(SAVE, 2), { found: true, range: { startLine: 17, endLine: 17 }, relocated: true });
  assert.equal(cite(`${NOTIFY}\n${SAVE}`, 17).relocated, false);
  assert.equal(cite("return false;", 7, { endLine: 19 }).range.startLine, 18);
});

Deno.test("quote: it may hold a secret or its mask, but not another secret", () => {
  const secret = "hunter" + "2-Zx81";
  const file = { text: `connect({ password: "${secret}" });\nretry("${secret}");\n` };
  for (const shown of [secret, "[REDACTED]"]) {
    assert.equal(cite(`connect({ password: "${shown}" });`, 1, file).found, true);
    assert.equal(cite(`retry("${shown}");`, 2, file).found, true);
  }
  assert.equal(cite('connect({ password: "guess-1234" });', 1, file).found, false);
  assert.equal(cite("[REDACTED].save(order.id, amount, merged);", 17).found, false);
});

Deno.test("quote: a password that is also a word of the file can be quoted either way", () => {
  const file = { path: "compose.yml", text: "image: postgres\nPOSTGRES_PASSWORD: postgres\n" };
  for (const shown of ["postgres", "[REDACTED]"]) {
    assert.equal(cite(`image: postgres\nPOSTGRES_PASSWORD: ${shown}`, 1, file).found, true);
  }
});

Deno.test("quote: a rejection names the fault and the closest line", () => {
  for (
    const [evidence, reason, line] of [
      [`16| ${NOTIFY}\n17| store.save(order, amount);`, /^"store.save\(order, amount\);" is not in the file/, 17],
      ["```js\n" + SAVE + " // unchecked\n```", /comment at the end/, 17],
      [`${SAVE}\n${NOTIFY}`, /in the file's order/, 16],
      ["store.save(order.id, amo", /middle of a name/, 17],
      [`-store.save(order.id);\n+${SAVE}`, /base:file:line/, 17],
      ["Use `Decimal` in `" + SAVE + "`", /^"Decimal" is written as code/, 17],
      ["shippingFee", /too short/, 9],
    ]
  ) {
    const result = cite(evidence, 1);
    assert.match(result.reason, reason);
    assert.equal(result.closest.startLine, line, evidence);
  }
});
