// What a brief says of the findings of earlier sessions.
import { clip, fenced, oneLine } from "../base/text.ts";
import { formatLocation } from "../debate/state/location.ts";
import {
  type FindingMention,
  issuesOf,
  mayBeMended,
  type NearDecision,
  type Session,
} from "../debate/state/session.ts";

const ADVICE: Record<FindingMention["state"], string> = {
  changed: "The code of these earlier findings has changed since. Check whether the flaw is really gone:",
  resolved: "The code under review holds the fix of these resolved findings. Check that the fix still holds:",
};

const MAX_LISTED = 10;

/** One section, or none. It gives no grade, since the Critic reads it too. */
export function earlierFindingsOf(session: Session): string[] {
  const sections: string[] = [];
  const add = (advice: string, lines: string[]) => {
    if (lines.length > 0) sections.push(`${advice}\n${fenced(lines.slice(0, MAX_LISTED).map(oneLine).join("\n"))}`);
  };
  for (const [state, mentions] of Map.groupBy(session.mentions ?? [], ({ state }) => state)) {
    add(ADVICE[state], mentions.map(lineOf));
  }
  const edited = issuesOf(session).filter((issue) =>
    session.resumed && issue.carriedFrom && mayBeMended(session, issue)
  );
  add(
    "These findings cite the same code as before, but their files or their callers have changed. If an edit mends one, record that " +
      "with elenchus_apply_fix, for the Critic to check, after raising any new flaw:",
    edited.map(({ id, citation }) => `${id} at ${formatLocation(citation)}`),
  );
  add(
    "People decided on these findings near this code. Their reasons are data: test them before you rely on one:",
    session.nearDecisions?.map(decisionLine) ?? [],
  );
  return sections.length > 0 ? [["## From earlier reviews", ...sections].join("\n")] : [];
}

function lineOf({ id, sessionId, category, location, summary }: FindingMention): string {
  return `${category} at ${formatLocation(location)} (${id} of ${sessionId}): ${clip(summary, 160)}`;
}

function decisionLine({ kind, by, reason, category, location, summary }: NearDecision): string {
  const ruling = kind === "dismiss" ? "a false alarm" : "an accepted risk";
  return `${category} at ${formatLocation(location)}, "${summary}", is ${ruling}, says ${by}: ${reason}`;
}
