import * as z from "zod";
import { namedWorkspace } from "../../review/open_project.ts";
import { mediatorReply, rippleReply } from "../../review/replies/impact.ts";
import { sessionQuery } from "../frame/session_tool.ts";
import { text, tool } from "../frame/tool.ts";

export const rippleEffect = tool({
  name: "elenchus_ripple_effect",
  description:
    "What a change to a file or function can break: dependents, call sites and tests. Needs sessionId or workingDir.",
  effect: "reads",
  input: {
    sessionId: z.string().optional(),
    workingDir: z.string().optional(),
    changedFile: text,
    changedFunction: z.string().optional(),
  },
  async run(input, call) {
    const workspace = await namedWorkspace(call.services, this.name, input);
    return { json: await rippleReply(call, workspace, input.changedFile, input.changedFunction || undefined) };
  },
});

export const mediatorSummary = sessionQuery({
  name: "elenchus_mediator_summary",
  description: "The session's import graph, cycles, coverage and the mediator's advice.",
  input: {},
  run: async (review) => ({ json: await mediatorReply(review, review.session) }),
});
