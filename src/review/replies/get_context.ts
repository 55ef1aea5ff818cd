// What get_context says beside a page of code.
import { type Shortened, shortList } from "../../base/short_list.ts";
import { clip } from "../../base/text.ts";
import { emphasisOf } from "../../briefs/questions.ts";
import { missingCategories } from "../../debate/progress/duties.ts";
import { interventions } from "../../debate/progress/interventions.ts";
import { type Next, nextAfterLookUp, nextOf } from "../../debate/progress/next.ts";
import { statusOf } from "../../debate/progress/turns.ts";
import { type Category, isOpen } from "../../debate/state/issue.ts";
import { issuesOf, type Session } from "../../debate/state/session.ts";
import { filesOfPart } from "../../plan/parts.ts";
import { inServingOrder } from "../../plan/order.ts";
import { type Coverage, coverageOf, filesWith, isToRead, isUnreadBy } from "../../plan/plan.ts";
import type { NotServed } from "../serve/serve_requested.ts";
import type { ServedFile, Serving } from "../serve/serving.ts";

export interface PageReply extends Next, Partial<Summaries> {
  sessionId: string;
  part?: number;
  files: ServedFile[];
  notServed?: NotServed[];
  coverage: Coverage;
  nextCursor?: string;
}

interface Summaries {
  /** What this one of several readers looks at first. */
  emphasis?: string;
  target: string;
  requirements: string;
  status: string;
  currentRound: number;
  issuesSummary: { total: number; open: number };
  proactiveSummary: ProactiveSummary;
}

interface ProactiveSummary extends Shortened<{ unreviewedFiles: string[] }> {
  focusAreas: Category[];
  recommendations: string[];
}

export function isAtStart({ bytesServed, reader, isUnited, plan }: Session): boolean {
  if (!reader || isUnited) return bytesServed === 0;
  return filesWith(plan, (unit) => isToRead(unit) && !isUnreadBy(unit, reader)).length === 0;
}

/** Only a reader's first page has the summaries. */
export function pageReply(session: Session, serving: Serving, isFirst: boolean): PageReply {
  const { files, nextCursor, notServed, part } = serving;
  const onward = serving.readsPlan ? nextOf(session) : nextAfterLookUp(session);
  return {
    sessionId: session.id,
    ...isFirst && summariesOf(session),
    part,
    files,
    notServed,
    coverage: coverageOf(session.plan.files.values()),
    nextCursor,
    ...onward,
    ...part !== undefined && onward.nextStep === "read" && nextInPart(session, part),
  };
}

/** The reader of one part is not sent on to the others, which have readers of their own. */
function nextInPart({ plan, parts, reader }: Session, part: number): Next {
  const asReader = reader ? ` and reader ${reader}` : "";
  if (filesOfPart(filesWith(plan, (unit) => isUnreadBy(unit, reader)), parts, part).length > 0) {
    return { nextStep: "read", next: `Call elenchus_get_context with part ${part}${asReader} to read the rest of it.` };
  }
  const next = `Part ${part} is read: call elenchus_submit_round as verifier${asReader} with what you found in it; ` +
    "if nobody else reads the other parts, go on to them with elenchus_get_context.";
  return { nextStep: "verifier", next };
}

function summariesOf(session: Session): Summaries {
  const issues = issuesOf(session);
  return {
    emphasis: session.reader ? emphasisOf(session.reader) : undefined,
    target: session.target,
    requirements: clip(session.requirements, 1_000),
    status: statusOf(session),
    currentRound: session.rounds.length,
    issuesSummary: { total: issues.length, open: issues.filter(isOpen).length },
    proactiveSummary: proactiveSummary(session),
  };
}

function proactiveSummary(session: Session): ProactiveSummary {
  const unread = inServingOrder(filesWith(session.plan, (unit) => isUnreadBy(unit, session.reader))).map(({ path }) =>
    path
  );
  return {
    focusAreas: missingCategories(session),
    ...shortList({ unreviewedFiles: unread }, 5, "later pages serve them"),
    recommendations: interventions(session).map(({ message }) => message),
  };
}
