// A small shop with one pull request, for the tests of resuming.
import { gateIn } from "../gate/commands.ts";
import { commit, git, gitRepo } from "../support/git.ts";
import { FAST, finding, startReview } from "../support/review.ts";

export const FLAW = "  const rows = await db.query(`SELECT * FROM orders WHERE note = '${text}'`);";
export const FIX = '  const rows = await db.query("SELECT * FROM orders WHERE note = ?", [text]);';

export const SEARCH = `import { db } from "./db.js";

export async function searchOrders(text) {
${FLAW}
  return rows.slice(0, 20);
}

export function describeOrder(order) {
  return order.items.map((item) => item.title).join(", ");
}
`;

export const PRICES = `export function priceOf(item) {
  return item.cents * item.count;
}

export function taxOf(cents) {
  return Math.round(cents * 0.2);
}

export function formatPrice(cents) {
  return (cents / 100).toFixed(2);
}
`;

export const SHOP = {
  "db.js": "export const db = {\n  query: (sql, values) => driver.all(sql, values),\n};\n",
  "prices.js": PRICES,
  "cart.js": 'import { priceOf } from "./prices.js";\n\nexport function totalOf(cart) {\n' +
    "  return cart.reduce((sum, item) => sum + priceOf(item), 0);\n}\n",
};

export const DISCOUNTED = PRICES.replace("item.cents * item.count", "(item.cents - item.discount) * item.count");
export const INJECTION = finding({
  severity: "CRITICAL",
  summary: "The text reaches SQL",
  location: "search.js:4",
  evidence: FLAW,
});

/** The branch `feature`, with `files` committed on it. */
export function pullRequest(server, files = { "search.js": SEARCH, "prices.js": DISCOUNTED }, base = SHOP) {
  const dir = gitRepo(base);
  git(dir, "switch", "-qc", "feature");
  commit(dir, files);
  return checkout(server, dir);
}

export function checkout(server, dir) {
  const start = (resume, options = {}) =>
    startReview(server, dir, { ...FAST, differentialConfig: { baseRef: "main", resume }, ...options });
  return {
    dir,
    git: (...args) => git(dir, ...args),
    push: (files) => commit(dir, files),
    gate: gateIn(server, dir, "--base", "main"),
    resume: (options) => start(true, options),
    restart: (options) => start(undefined, options),
    /** Commits on main, and comes back. */
    advanceMain(files) {
      git(dir, "switch", "-q", "main");
      commit(dir, files);
      git(dir, "switch", "-q", "-");
    },
  };
}

/** Each carried finding as "ID STATUS", with "fix" if one is pending. */
export async function statesOf(review) {
  return (await review.issues()).map(({ id, status, fixPending }) => `${id} ${status}${fixPending ? " fix" : ""}`);
}
