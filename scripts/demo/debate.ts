// The words of the two scripted roles. What becomes of them is up to the server.

const SEARCH = {
  location: "src/orders.js:5",
  evidence: `db.query("SELECT * FROM orders WHERE owner = ? AND note LIKE '%" + text + "%'", [user.id])`,
};
const CANCEL = {
  location: "src/orders.js:11",
  evidence: `await db.query("UPDATE orders SET state = 'cancelled' WHERE id = ?", [order.id]);`,
};
const TOTAL = {
  location: "src/orders.js:15",
  evidence: "return order.lines.reduce((sum, line) => sum + line.cents * line.count, 0);",
};
const GUARD = {
  location: "src/access.js:4",
  evidence: `if (!record || record.owner !== user.id) throw new NotFound("No such order");`,
};

export const OPENING = {
  role: "verifier",
  output: "Three flaws in the orders module.",
  issuesRaised: [
    {
      category: "SECURITY",
      severity: "CRITICAL",
      summary: "The search text is joined into SQL",
      description: "A search for `' OR 1=1 -- ` returns every customer's orders.",
      ...SEARCH,
    },
    {
      category: "RELIABILITY",
      severity: "HIGH",
      summary: "Cancelling an unknown order reads a property of undefined",
      description: "The query may return no row, and `order.id` is read all the same.",
      ...CANCEL,
    },
    {
      category: "SECURITY",
      severity: "CRITICAL",
      summary: "A discount rule is run as code",
      description: "Whoever edits a rule can run anything.",
      location: "src/orders.js:15",
      evidence: "return eval(order.discountRule);",
    },
  ],
  cleanAreas: [
    { category: "CORRECTNESS", reason: "Totals are summed in whole cents.", ...TOTAL },
    { category: "MAINTAINABILITY", reason: "Ownership is checked in one place.", ...GUARD },
    { category: "PERFORMANCE", reason: "One pass over the lines, and no query in a loop.", ...TOTAL },
  ],
  edgeCases: [{ scenario: "An order with no lines totals 0", handled: true, ...TOTAL }],
};

export const CROSS_EXAMINATION = {
  role: "critic",
  output: "One claim holds and one does not.",
  verdicts: [
    {
      issueId: "SEC-01",
      verdict: "VALID",
      reason: "The route passes the query string straight in.",
      location: "src/routes.js:4",
      evidence: "searchOrders(request.user, request.query.text)",
    },
    { issueId: "REL-01", verdict: "INVALID", reason: "requireOwner throws on a missing order first.", ...GUARD },
  ],
};

export const REPLY = {
  role: "verifier",
  output: "The guard does cover it.",
  responses: [{ issueId: "REL-01", action: "CONCEDE", reason: "I had overlooked the guard." }],
};
