import { Store } from "../../src/store/store.ts";
import { readBaseline } from "../../src/review/saved_baseline.ts";
import { resource } from "../support/resources.ts";

/** What a store says. Later versions may word their replies differently, but must find these same facts. */
export async function factsOf(server) {
  const { sessions } = await resource(server);
  const { hits, misses, entries } = await server.call("get_cache_stats");
  const { verdict, files, findings } = readBaseline(new Store(server.dataDir), sessions[0].workspace);
  const facts = {
    sessions: await Promise.all(sessions.map(({ id }) => sessionFacts(server, id))),
    cache: { hits, misses, entries },
    baseline: { verdict, files: Object.keys(files), findings: findings.map(({ issue }) => issue.id) },
  };
  return JSON.parse(JSON.stringify(facts));
}

async function sessionFacts(server, sessionId) {
  const { verdict, currentRound, coverage } = await resource(server, sessionId);
  const issues = await server.call("get_issues", { sessionId });
  const { periodic } = await server.call("get_safeguards_status", { sessionId });
  return {
    sessionId,
    verdict,
    rounds: currentRound,
    linesRead: coverage.linesRead,
    incrementalReviews: periodic.incrementalReviews,
    issues: issues.map(({ id, severity, status, location, fingerprint, transitions }) =>
      [id, severity, status, location, fingerprint, ...transitions.map(({ action }) => action)].join(" ")
    ),
  };
}
