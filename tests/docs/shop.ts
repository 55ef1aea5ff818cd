// The project of the manual's examples. Its branch gives totalOf a second parameter, and forgets one caller.
import { join } from "node:path";
import { tempDir } from "../support/files.ts";
import { commit, git, gitRepo } from "../support/git.ts";

const MAIN = {
  "src/price.js": `export function totalOf(order) {
  return order.lines.reduce((sum, line) => sum + line.cents * line.count, 0);
}
`,
  "src/cart.js": `import { totalOf } from "./price.js";

export function preview(order) {
  return { cents: totalOf(order) };
}
`,
  "src/checkout.js": `import { totalOf } from "./price.js";

export function checkout(order, card) {
  return card.charge(totalOf(order));
}
`,
};

const BRANCH = {
  "src/price.js": `export function totalOf(order, percentOff) {
  const cents = order.lines.reduce((sum, line) => sum + line.cents * line.count, 0);
  return Math.round(cents * (100 - percentOff) / 100);
}
`,
  "src/cart.js": `import { totalOf } from "./price.js";

export function preview(order, coupon) {
  const percentOff = Math.min(coupon?.percent ?? 0, 100);
  return { cents: totalOf(order, percentOff) };
}
`,
};

export const FIX = { "src/price.js": BRANCH["src/price.js"].replace("percentOff) {", "percentOff = 0) {") };

export const FLAW = {
  category: "CORRECTNESS",
  severity: "HIGH",
  summary: "checkout passes no percentOff, so it charges NaN",
  location: "src/price.js:1",
  evidence: "export function totalOf(order, percentOff) {",
};

/** A clone that is on the branch, in a folder that examples may write beside. */
export function shop() {
  const parent = tempDir();
  git(parent, "clone", "-q", "--bare", gitRepo(MAIN), "origin.git");
  git(parent, "clone", "-q", "origin.git", "shop");
  const dir = join(parent, "shop");
  git(dir, "switch", "-q", "-c", "coupons");
  commit(dir, BRANCH, "Take coupons off the total");
  return dir;
}
