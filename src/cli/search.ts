import { jsonText } from "../base/json.ts";
import { oneLine } from "../base/text.ts";
import { rowsOf } from "../briefs/search_page.ts";
import { openWorkspace } from "../review/open_project.ts";
import { type Answer, search as runSearch } from "../review/search/search.ts";
import { maskSecrets } from "../secrets/mask.ts";
import { type Command, usageError } from "./command.ts";

interface FoundLine {
  path: string;
  line: number;
  text: string;
}

export const search: Command = {
  summary: "Find text, definitions and uses, with secrets masked",
  usage: "search [TEXT...] [--definitions NAME] [--uses NAME] [--path GLOB] [--ignore-case] [--format text|json]",
  details:
    "Run it in the project's root. TEXT is literal. It prints every match as path:line: text, and finding none exits 0.",
  options: {
    text: { value: "TEXT", repeats: true, help: "The same as TEXT" },
    definitions: { value: "NAME", repeats: true, help: "Print each definition of NAME or Class.NAME whole" },
    uses: { value: "NAME", repeats: true, help: "Print the lines of code that use NAME or Class.NAME" },
    path: { value: "GLOB", help: "Search only there; a folder that git ignores is searched if GLOB names it" },
    "ignore-case": { help: "Match TEXT in any case" },
    format: { choices: ["text", "json"], help: "The default is text" },
  },
  async run({ positionals, options }, { services, work, cwd, out, err }) {
    const { text: flagged, definitions, uses } = options as Record<string, string[]>;
    const text = [...positionals, ...flagged];
    if (text.includes("") || text.length + definitions.length + uses.length === 0) {
      throw usageError("There is nothing to search for.", "Give TEXT, --definitions NAME or --uses NAME.");
    }
    const request = {
      text,
      definitions,
      uses,
      path: options.path as string | undefined,
      ignoreCase: options["ignore-case"] === true,
    };
    const { answers, filesSearched, notSearched } = await runSearch({
      services,
      workspace: openWorkspace(services, cwd),
      work,
    }, request);
    const results = answers.map((answer) => ({
      query: maskSecrets(answer.query),
      kind: answer.kind,
      total: answer.hits.length,
      lines: linesOf(answer),
    }));
    if (options.format === "json") {
      out(jsonText({ results, filesSearched, notSearched }, { compact: true }));
      return 0;
    }
    for (const { query, kind, total, lines } of results) {
      if (results.length > 1 || total === 0) out(`${oneLine(`# ${kind} ${query}: ${total} found`)}\n`);
      out(lines.map(({ path, line, text }) => `${oneLine(path)}:${line}: ${text}\n`).join(""));
    }
    if (filesSearched === 0) err("No file that can be searched matches --path.\n");
    for (const { path, reason } of notSearched) err(`Not searched: ${oneLine(path)} (${reason})\n`);
    return 0;
  },
};

function linesOf({ hits }: Answer): FoundLine[] {
  return hits.flatMap((hit) => [...rowsOf(hit)].map(([line, text]) => ({ path: hit.path, line, text })));
}
