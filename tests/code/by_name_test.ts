import assert from "node:assert/strict";
import { project } from "../support/graph.ts";

const FILES = {
  "ios/Cart.swift": "struct Cart {\n  func grandTotal() -> Int { 1 }\n}\n",
  "ios/Checkout.swift": "func pay(cart: Cart) {\n  send(cart.grandTotal())\n}\n",
  "ios/Misses.swift": "// Cart\nlet grandTotals = ShoppingCart()\n",
  "jvm/Money.java": "package jvm;\npublic class Money {\n  public int cents() { return 1; }\n}\n",
  "jvm/Wallet.java": "package jvm;\npublic class Wallet { Coin coin; }\n",
  "jvm/Coin.java": "package jvm;\npublic class Coin {}\n",
  "jvm/Alone.java": "package jvm;\npublic class Alone {}\n",
  "jvm/Till.scala": "object Till {\n  val wallet = new Wallet\n  val sum = new Money().cents()\n}\n",
  "jvm/Inferred.scala": "object Inferred {\n  val sum = Till.drawer.cents()\n}\n",
  "db/schema.prisma": "model Booking {\n  paidAt DateTime\n}\n",
  "web/list.ts": "export const paid = (row) => row.paidAt;\n",
  "web/boot.js": "start();\n",
  "web/index.html": `<p>hello</p>\n<script src="boot.js"></script>\n`,
  "README.md": "Alone, Cart and grandTotal\n",
};

const { open } = project(FILES);
const listed = ({ affected }) =>
  affected.map(({ depth, path, line, foundByName }) => `${depth} ${path}:${line}${foundByName ? " by name" : ""}`);

for (
  const [path, name, expected] of [
    ["ios/Cart.swift", undefined, ["1 ios/Checkout.swift:1 by name"]],
    ["ios/Cart.swift", "grandTotal", ["1 ios/Checkout.swift:2 by name"]],
    ["jvm/Money.java", undefined, ["1 jvm/Till.scala:3 by name"]],
    ["jvm/Coin.java", undefined, ["1 jvm/Wallet.java:2", "2 jvm/Till.scala:2 by name"]],
    ["db/schema.prisma", undefined, ["1 web/list.ts:1 by name"]],
    ["web/boot.js", undefined, ["1 web/index.html:2 by name"]],
  ]
) {
  Deno.test(`the impact of ${name ?? path} holds what names it, and says how that was found`, async () => {
    const ripple = await open().ripple(path, { name });
    assert.deepEqual(listed(ripple), expected);
    assert.match(ripple.caveat, /found by name and not analysed/);
    assert.ok(ripple.reasons.join(" ").endsWith(ripple.caveat));
  });
}

Deno.test("settings that name a function use it, and a test's expected output does not", async () => {
  const ripple = await project({
    "jobs.js": "export function sendDigest() {}\n",
    "schedule.yml": "daily: sendDigest\n",
    "tests/samples/output.json": '{ "type": "sendDigest" }\n',
  }).open().ripple("jobs.js", { name: "sendDigest" });
  assert.deepEqual([listed(ripple), ripple.tests], [["1 schedule.yml:1 by name"], []]);
});

Deno.test("a specification in a spec folder uses a function, and a fixture there does not", async () => {
  const ripple = await project({
    "jobs.js": "export function sendDigest() {}\n",
    "spec/openapi.yaml": "operationId: sendDigest\n",
    "spec/fixtures/output.json": '{ "type": "sendDigest" }\n',
  }).open().ripple("jobs.js", { name: "sendDigest" });
  const found = JSON.stringify([listed(ripple), ripple.tests]);
  assert.match(found, /spec\/openapi\.yaml/);
  assert.doesNotMatch(found, /fixtures/);
});

Deno.test("a call that only may be of a method is named in the caveat, and not counted", async () => {
  const ripple = await open().ripple("jvm/Money.java", { name: "cents" });
  assert.deepEqual(listed(ripple), ["1 jvm/Till.scala:3 by name"]);
  assert.match(ripple.caveat, /jvm\/Inferred\.scala/);
});

Deno.test("LOW stands without a caveat only where every file that could depend on the change was analysed", async () => {
  const [parsed, unparsed] = [await open().ripple("jvm/Alone.java"), await open().ripple("ios/Misses.swift")];
  assert.deepEqual([parsed.riskLevel, parsed.caveat], ["LOW", undefined]);
  assert.equal(unparsed.riskLevel, "LOW");
  assert.match(unparsed.caveat, /Not in a supported language/);
});
