import { jsonText } from "../base/json.ts";
import { annotationsOf } from "./hosts/annotations.ts";
import { githubReview } from "./hosts/github.ts";
import { codeQualityReport } from "./hosts/gitlab.ts";
import { diagnosticResult } from "./hosts/rdjson.ts";
import { htmlReport } from "./html/report_page.ts";
import { markdownReport } from "./markdown/markdown.ts";
import type { FormatOptions } from "./model/format_options.ts";
import type { Report } from "./model/report.ts";
import { sarifReport } from "./sarif/sarif.ts";

/** The formats of a report, by name. */
export const FORMATS: Record<string, (report: Report, options: FormatOptions) => string> = {
  markdown: (report, { full }) => markdownReport(report, { maxBytes: full ? Infinity : undefined }),
  json: (report) => jsonText(report),
  sarif: sarifReport,
  html: htmlReport,
  github: (report) => jsonText(githubReview(report)),
  gitlab: (report, { openOnly }) => jsonText(codeQualityReport(annotationsOf(report, openOnly))),
  rdjson: (report, { openOnly }) => jsonText(diagnosticResult(annotationsOf(report, openOnly))),
};
