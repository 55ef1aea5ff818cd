// What `elenchus://` addresses hold.
import { attempt } from "../base/attempt.ts";
import { Refusal } from "../base/refusal.ts";
import { takeBytes } from "../base/short_list.ts";
import { clip, oneLine } from "../base/text.ts";
import { auditOf } from "../debate/views/audit.ts";
import type { Entry } from "../debate/state/events.ts";
import { isSealed, NO_READER } from "../debate/state/readers.ts";
import { issuesOf, type Session } from "../debate/state/session.ts";
import type { Unchecked } from "../debate/state/unchecked.ts";
import { allowedVerdict } from "../debate/progress/verdict.ts";
import { issueView } from "../debate/views/finding_view.ts";
import { convergenceView, roundView } from "../debate/views/views.ts";
import { reportText } from "./frame/report_text.ts";
import { viewSession } from "./frame/session_tool.ts";
import { blocksOf, cutText } from "./frame/fit_reply.ts";
import {
  requireRound,
  sessionIds,
  sessionResource,
  SESSIONS_PER_PAGE,
  sessionsPage,
} from "../review/replies/resources.ts";
import type { ReplyJson } from "./frame/tool.ts";
import type { Call } from "../review/call.ts";
import { requireIssue } from "../debate/rules/find_issue.ts";
import type { Review } from "../review/review.ts";
import type { Services } from "../review/services.ts";
import { uncheckedSession, uncheckedView } from "../review/unchecked_sessions.ts";
import { markdownReport } from "../report/markdown/markdown.ts";
import { uncheckedReport } from "../report/model/unchecked.ts";

const ROOT = "elenchus://sessions/";
const JSON_TYPE = "application/json";

/** A part of a session's list. The items stand under the list's own name. */
interface ListPage {
  sessionId: string;
  totalCount: number;
  omitted?: number;
  nextPage?: string;
}

interface ResourceRequest {
  /** The last part of the address, for a template that has one. */
  key: string;
  maxBytes: number;
  /** One page of a list, under `name`. */
  paged(name: string, items: readonly unknown[]): ListPage;
}

interface Template {
  description: string;
  mimeType?: string;
  read(review: Review, request: ResourceRequest): ReplyJson | Promise<string>;
  /** What a session of Elenchus 1.3 shows here, if anything. */
  view?(unchecked: Unchecked, request: ResourceRequest): ReplyJson | string;
}

/** A part that needs only the record, and so is the same for a session of any release. */
function recorded(read: (session: Session, request: ResourceRequest) => ReplyJson): Pick<Template, "read" | "view"> {
  const both = ({ session }: { session: Session }, request: ResourceRequest) => read(session, request);
  return { read: both, view: both };
}

const TEMPLATES: Record<string, Template> = {
  "": {
    description: "A session's state",
    read: ({ session }) => sessionResource(session),
    view: (unchecked) => ({ id: unchecked.session.id, ...uncheckedView(unchecked) }),
  },
  "/issues": {
    description: "Its findings",
    ...recorded((session, { paged }) => paged("issues", issuesOf(session).map(issueView))),
  },
  "/issues/{issueId}": {
    description: "One finding, with its history",
    ...recorded((session, { key }) => issueView(requireIssue(session, key))),
  },
  "/rounds": {
    description: "Its rounds",
    ...recorded((session, { paged }) =>
      paged("rounds", session.rounds.map((round) => roundView({ ...round, output: clip(round.output, 4_000) })))
    ),
  },
  "/rounds/{n}": {
    description: "One round",
    ...recorded((session, { key }) => roundView(requireRound(session, key))),
  },
  "/convergence": {
    description: "What blocks convergence, and the best verdict allowed",
    read: ({ session }) => ({
      sessionId: session.id,
      ...convergenceView(session),
      allowedVerdict: allowedVerdict(session).verdict,
    }),
  },
  "/audit": {
    description: "Every recorded call, with rejected claims and undone rounds",
    read({ session, services }, { paged }) {
      const entries = services.store.sessions.read(session.id).entries as Entry[];
      // While readers are blind to each other, so is the trail from the first round, or sealed finding, on.
      const isSealing = (event: Entry["events"][number]) =>
        event.type === "spoke" || (event.type === "raised" && event.issue.reader === NO_READER);
      const hiddenFrom = isSealed(session) ? entries.findIndex(({ events }) => events.some(isSealing)) : undefined;
      return paged("events", auditOf(entries.slice(0, hiddenFrom)));
    },
  },
  "/report": {
    description: "The report",
    mimeType: "text/markdown",
    read: (review) => reportText(review),
    view: (unchecked, { maxBytes }) => markdownReport(uncheckedReport(unchecked), { maxBytes }),
  },
};

export const RESOURCE_TEMPLATES = Object.entries(TEMPLATES).map(([suffix, { description, mimeType }]) => ({
  uriTemplate: `${ROOT}{id}${suffix}`,
  name: `session${suffix.replace(/\/\{.*/, "-item").replace("/", "-")}`,
  description,
  mimeType: mimeType ?? JSON_TYPE,
}));

function parse(uri: string): { id?: string; suffix: string; key: string; offset: number } {
  const [, id, part, key, offset] =
    /^elenchus:\/\/sessions(?:\/([^/?]+)(?:\/(\w+)(?:\/([^/?]+))?)?)?\/?(?:\?offset=(\d+))?$/
      .exec(uri) ?? [undefined, "", "?"];
  const suffix = Object.keys(TEMPLATES).find((known) =>
    key ? known.startsWith(`/${part}/`) : known === (part ? `/${part}` : "")
  );
  // A stray % is as unknown as any other address.
  const decoded = attempt(() => ({ id: id && decodeURIComponent(id), key: decodeURIComponent(key ?? "") }));
  if (decoded && suffix !== undefined) return { ...decoded, suffix, offset: Number(offset ?? 0) };
  throw new Refusal("RESOURCE_NOT_FOUND", {
    problem: `There is no resource ${oneLine(clip(uri, 200))}.`,
    next: `Read ${ROOT}, or one of ${RESOURCE_TEMPLATES.map(({ uriTemplate }) => uriTemplate).join(", ")}.`,
  });
}

export async function readResource(uri: string, call: Call): Promise<{ uri: string; mimeType: string; text: string }> {
  const { id, suffix, key, offset } = parse(uri);
  const { size } = call;
  const contents = (value: ReplyJson | string, mimeType = JSON_TYPE) => {
    const text = typeof value === "string"
      ? cutText(value, size.replyBytes, size.maxLines)
      : blocksOf({ json: value }, size)[0];
    return { uri, mimeType, text };
  };
  const more = (shown: number, total: number) =>
    offset + shown < total
      ? { omitted: total - offset - shown, nextPage: `${uri.split("?")[0]}?offset=${offset + shown}` }
      : {};
  if (!id) {
    const page = await sessionsPage(call, offset);
    return contents({ ...page, ...more(page.sessions.length, page.totalCount) });
  }
  const paged = (name: string, items: readonly unknown[]) => {
    const page = takeBytes(items.slice(offset), size.textBytes);
    return { sessionId: id, totalCount: items.length, [name]: page, ...more(page.length, items.length) };
  };
  const { read, view, mimeType } = TEMPLATES[suffix];
  const request = { key, paged, maxBytes: size.textBytes };
  const unchecked = await uncheckedSession(call.services, id);
  if (unchecked && view) return contents(view(unchecked, request), mimeType);
  return contents(await read(await viewSession(call, id), request), mimeType);
}

export async function listResources(
  services: Services,
  cursor = "0",
): Promise<{ resources: { uri: string; name: string; mimeType: string }[]; nextCursor?: string }> {
  if (!/^\d+$/.test(cursor)) {
    throw new Refusal("BAD_CURSOR", {
      problem: "That is not a cursor of this list.",
      next: "List again with no cursor.",
    });
  }
  const ids = await sessionIds(services);
  const end = Number(cursor) + 2 * SESSIONS_PER_PAGE;
  const all = [{ uri: ROOT, name: "sessions" }, ...ids.map((id) => ({ uri: ROOT + encodeURIComponent(id), name: id }))];
  return {
    resources: all.slice(Number(cursor), end).map((resource) => ({ ...resource, mimeType: JSON_TYPE })),
    nextCursor: end < all.length ? String(end) : undefined,
  };
}

/** A value that changes when the resource may have, whichever process changed it. Refuses an unknown address. */
export function resourceVersion({ store: { sessions } }: Services, uri: string): string {
  const { id } = parse(uri);
  return id ? String(sessions.modifiedAt(id)) : sessions.ids().join();
}

/** Whether a change to a session can change the resource. */
export function isAbout(uri: string, sessionId: string): boolean {
  return (parse(uri).id ?? sessionId) === sessionId;
}
