import { clip } from "../../base/text.ts";
import type { Entry, SessionEvent } from "../state/events.ts";
import { formatLocation } from "../state/location.ts";

/** What is told of an event differs by its type. */
type Facts = Record<string, unknown>;

interface AuditEntry extends Facts {
  at: Entry["at"];
  tool: string;
  type: SessionEvent["type"];
}

/** The log as a person would read it: every decision in order, undone or not, without the bulk of the plan. */
export function auditOf(entries: readonly Entry[]): AuditEntry[] {
  return entries.flatMap(({ at, tool, events }) =>
    events.flatMap((event) => {
      const facts = factsOf(event);
      return facts ? [{ at, tool, type: event.type, ...facts }] : [];
    })
  );
}

function factsOf(event: SessionEvent): Facts | undefined {
  switch (event.type) {
    case "started": {
      const { requirements, settings: { mode }, head, base, previous } = event.terms;
      return { requirements: clip(requirements, 2_000), mode, head, base, previous };
    }
    case "planned":
      return { files: event.files.length, dropped: event.dropped };
    case "served":
      return { served: event.places.map(formatLocation), outlines: event.outlines?.length, bytes: event.bytes };
    case "spoke":
      return { ...event, output: clip(event.output, 2_000) };
    case "raised": {
      const { id, category, severity, summary, citation, raisedBy } = event.issue;
      return { id, category, severity, summary, location: formatLocation(citation), raisedBy };
    }
    case "issueChanged": {
      if (!event.step) return undefined;
      const { citation, ...step } = event.step;
      return { id: event.id, ...step, location: citation && formatLocation(citation) };
    }
    case "cleared":
    case "edgeCaseWalked": {
      const { citation, ...claim } = event.type === "cleared" ? event.area : event.edgeCase;
      return { ...claim, location: formatLocation(citation) };
    }
    case "asked":
      return { questions: event.questions.length };
    case "answered": {
      const { citation, ...answer } = event.answer;
      return { ...answer, location: citation && formatLocation(citation) };
    }
    case "answerFollowed":
      return event.citation ? undefined : { ...event };
    case "secretsSeen":
    case "termsSettled":
    case "undoneFollowed":
      return undefined;
    default:
      return { ...event };
  }
}
