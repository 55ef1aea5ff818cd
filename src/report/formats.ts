import type { Session } from "../debate/state/session.ts";
import { htmlReport } from "./html/report_page.ts";
import { jsonText } from "../base/json.ts";
import { markdownReport } from "./markdown/markdown.ts";
import { reportOf } from "./model/report.ts";
import { sarifReport } from "./sarif/sarif.ts";

/** The formats of a report, by name. `full` is for Markdown, and `openOnly` for SARIF. */
export const FORMATS: Record<string, (session: Session, options: { full?: boolean; openOnly?: boolean }) => string> = {
  markdown: (session, { full }) => markdownReport(session, { maxBytes: full ? Infinity : undefined }),
  json: (session) => jsonText(reportOf(session)),
  sarif: (session, { openOnly }) => sarifReport(reportOf(session), { openOnly }),
  html: (session) => htmlReport(reportOf(session)),
};
