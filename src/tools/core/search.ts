import * as z from "zod";
import { namedWorkspace } from "../../review/open_project.ts";
import { searchReply } from "../../review/replies/search.ts";
import { search, SEARCH_REQUEST } from "../../review/search/search.ts";
import { pendingAmong, recordShown } from "../../review/serve/shown_lines.ts";
import { changeSession, knowingSecrets } from "../frame/session_tool.ts";
import { count, tool } from "../frame/tool.ts";

export const searchTool = tool({
  name: "elenchus_search",
  description: "Look things up in the project, many at once. Needs sessionId or workingDir.",
  effect: "records",
  input: {
    sessionId: z.string().optional(),
    workingDir: z.string().optional(),
    ...SEARCH_REQUEST,
    offset: count.optional(),
  },
  verbatim: ["text", "definitions", "uses", "ranges", "path"],
  async run(input, call) {
    const { services, work, size } = call;
    const workspace = await namedWorkspace(services, this.name, input);
    const session = input.sessionId ? (await services.sessions.load(input.sessionId)).session : undefined;
    if (session) await knowingSecrets(call, session);
    const { rows, ...reply } = searchReply(await search({ services, workspace, work }, input), input.offset ?? 0, size);
    // Most searches show nothing that is pending, and need no lock.
    if (session && !session.ended && pendingAmong(session, rows).length > 0) {
      await changeSession(
        call,
        { sessionId: session.id, tool: this.name },
        (review) => recordShown(review.draft, review, rows),
      );
    }
    return { ...reply, holdsPage: true };
  },
});
