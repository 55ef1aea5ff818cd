import { sessionToReport } from "../gate/reviewed_folder.ts";
import { FORMATS } from "../report/formats.ts";
import { reportOf } from "../report/model/report.ts";
import { withDecisions } from "../review/decisions/apply_decisions.ts";
import { reportSources } from "../review/inspect/report_sources.ts";
import { type Command, usageError } from "./command.ts";

export const report: Command = {
  name: "report",
  summary: "Print a review's report",
  usage: "report [ID] [--format markdown|html|json|sarif|github|gitlab|rdjson]",
  details: "ID is a session, by default this branch's review. The report goes to stdout. The exit code is 0\n" +
    "whatever the verdict: `elenchus gate` is the command that fails a build.\n\n" +
    "Example: elenchus report --format html > review.html",
  options: {
    format: { choices: Object.keys(FORMATS), help: "The default is markdown" },
    full: { help: "Do not shorten the Markdown to fit a pull-request comment" },
    "open-only": { help: "Leave minor and settled findings out of sarif, gitlab and rdjson" },
    "stable-rules": { help: "Give SARIF rule ids that do not change when a finding is regraded" },
  },
  async run({ positionals, options }, { services, cwd, out, work }) {
    const format = String(options.format ?? "markdown");
    const misplaced = positionals.find((word) => Object.hasOwn(FORMATS, word));
    if (misplaced) throw usageError(`${misplaced} is a format, not a session.`, `Write --format ${misplaced}.`);
    if (positionals.length > 1) throw usageError("report takes one session id.", "`elenchus sessions` lists the ids.");
    if (options["open-only"] && !["sarif", "gitlab", "rdjson"].includes(format)) {
      throw usageError("--open-only is for SARIF, GitLab and reviewdog.", "Add --format sarif, gitlab or rdjson.");
    }
    if (options["stable-rules"] && format !== "sarif") {
      throw usageError("--stable-rules is for SARIF.", "Add --format sarif.");
    }
    const [id] = positionals;
    const stored = id ? (await services.sessions.load(id)).session : await sessionToReport(services, cwd, work);
    const session = await withDecisions({ services, work }, stored);
    const sources = await reportSources({ services, work }, session, undefined);
    out(FORMATS[format](reportOf(session, sources), {
      full: options.full === true,
      openOnly: options["open-only"] === true,
      stableRules: options["stable-rules"] === true,
    }));
    return 0;
  },
};
