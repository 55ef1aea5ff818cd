import type { Work } from "../base/work.ts";
import { reportSubject } from "../gate/report_subject.ts";
import type { GateRequest } from "../gate/run_gate.ts";
import { FORMATS } from "../report/formats.ts";
import { type Report, reportOf } from "../report/model/report.ts";
import { uncheckedReport } from "../report/model/unchecked.ts";
import type { Services } from "../review/services.ts";
import { uncheckedSession } from "../review/unchecked_sessions.ts";
import { type Command, usageError } from "./command.ts";
import { GATE_OPTIONS, gateRequestOf } from "./gate.ts";

export const report: Command = {
  summary: "Print a review's report",
  usage: "report [ID] [--format markdown|html|json|sarif|github|gitlab|rdjson] [--base REF] ...",
  details: "ID is a session, by default this branch's review. The report goes to stdout. The exit code is 0\n" +
    "whatever the verdict: `elenchus gate` is the command that fails a build.\n\n" +
    "The report asks the gate whether the change may merge, so give it the flags that you give the gate.\n" +
    "--base defaults to the base of the review.\n\n" +
    "Example: elenchus report --format html > review.html",
  options: {
    format: { choices: Object.keys(FORMATS), help: "The default is markdown" },
    full: { help: "Do not shorten the Markdown to fit a pull-request comment" },
    "open-only": { help: "Leave minor and settled findings out of sarif, gitlab and rdjson" },
    "stable-rules": { help: "Give SARIF rule ids that do not change when a finding is regraded" },
    ...GATE_OPTIONS,
  },
  async run(args, { services, cwd, out, work }) {
    const { positionals, options } = args;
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
    out(FORMATS[format](await reportFor(services, gateRequestOf(args, cwd), work), {
      full: options.full === true,
      openOnly: options["open-only"] === true,
      stableRules: options["stable-rules"] === true,
    }));
    return 0;
  },
};

async function reportFor(services: Services, request: GateRequest, work: Work): Promise<Report> {
  const unchecked = request.sessionId && await uncheckedSession(services, request.sessionId);
  if (unchecked) return uncheckedReport(unchecked);
  const { session, sources } = await reportSubject(services, request, work);
  return reportOf(session, sources);
}
