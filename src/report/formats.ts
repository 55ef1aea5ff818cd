import { jsonText } from "../base/json.ts";
import { githubReview } from "./hosts/github.ts";
import { codeQualityReport } from "./hosts/gitlab.ts";
import { diagnosticResult } from "./hosts/rdjson.ts";
import { htmlReport } from "./html/report_page.ts";

import { markdownReport } from "./markdown/markdown.ts";
import type { Report } from "./model/report.ts";
import { sarifReport } from "./sarif/sarif.ts";

export interface FormatOptions {
  /** Markdown that is not shortened. */
  full?: boolean;
  /** A flat list without the findings that are minor or settled. */
  openOnly?: boolean;
  /** SARIF whose rule ids do not name the severity. */
  stableRules?: boolean;
}

/** The formats of a report, by name. */
export const FORMATS: Record<string, (report: Report, options: FormatOptions) => string> = {
  markdown: (report, { full }) => markdownReport(report, { maxBytes: full ? Infinity : undefined }),
  json: (report) => jsonText(report),
  sarif: sarifReport,
  html: htmlReport,
  github: (report) => jsonText(githubReview(report)),
  gitlab: (report, options) => jsonText(codeQualityReport(report, options)),
  rdjson: (report, options) => jsonText(diagnosticResult(report, options)),
};
