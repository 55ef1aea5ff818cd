import * as z from "zod";
import { namedWorkspace } from "../../review/named_workspace.ts";
import { searchReply } from "../../review/replies/search.ts";
import { search } from "../../review/search/search.ts";
import { count, flag, text, tool } from "../frame/tool.ts";

const queries = (description: string) => z.array(text).optional().describe(description);

export const searchTool = tool({
  name: "elenchus_search",
  description: "Look things up in the project, many at once. Needs sessionId or workingDir.",
  effect: "reads",
  input: {
    sessionId: z.string().optional(),
    workingDir: z.string().optional(),
    text: queries("Literal text"),
    definitions: queries("Names, or Class.name; each is served whole"),
    uses: queries("Names, or Class.name"),
    path: z.string().optional().describe("A glob; name an ignored folder to search it"),
    ignoreCase: flag,
    offset: count.optional(),
  },
  verbatim: ["text", "definitions", "uses", "path"],
  async run(input, { services, work, size }) {
    const workspace = await namedWorkspace(services, this.name, input);
    return searchReply(await search({ services, workspace, work }, input), input.offset ?? 0, size);
  },
});
