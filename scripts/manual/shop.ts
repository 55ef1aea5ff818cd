// The project of the worked review: what main holds, what the branch changes, and the lines that the roles quote.

export const MAIN = {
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

export const BRANCH = {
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

export const SIGNATURE = { location: "src/price.js:1", evidence: "export function totalOf(order, percentOff) {" };
export const SUM = { location: "src/price.js:2", evidence: "order.lines.reduce(" };
export const DISCOUNT = { location: "src/price.js:3", evidence: "cents * (100 - percentOff) / 100" };
export const CAP = { location: "src/cart.js:4", evidence: "Math.min(coupon?.percent ?? 0, 100)" };
export const CHARGE = { location: "src/checkout.js:4", evidence: "card.charge(totalOf(order))" };
