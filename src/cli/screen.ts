import { jsonText } from "../base/json.ts";
import type { Lead } from "../base/outline.ts";
import { basename, dirname, resolve } from "node:path";
import { oneLine, plural } from "../base/text.ts";
import { type SarifResult, sarifText } from "../report/sarif/sarif_log.ts";
import { openWorkspace } from "../review/open_project.ts";
import { LEAD_KINDS, type ScreenedFile, type Screening, screenTarget } from "../review/inspect/screen.ts";
import { type Command, usageError } from "./command.ts";
import { statOf } from "../base/disk.ts";

const FORMATS: Record<string, (screening: Screening) => string> = { text: asText, json: asJson, sarif: asSarif };

export const screen: Command = {
  summary: "List files by risk, with the places worth a close look",
  usage: "screen [PATH] [--format text|json|sarif]",
  details: "PATH is a folder (by default this one) or a file. Paths in the output are relative to that folder.\n" +
    "A lead is a place to look, not a finding, so the exit code is 0 however many there are.",
  options: { format: { choices: Object.keys(FORMATS), help: "How to write the result (default: text)" } },
  async run({ positionals, options }, { services, cwd, work, out }) {
    if (positionals.length > 1) throw usageError("screen takes one path.", "Name a folder that holds them all.");
    const path = resolve(cwd, positionals[0] ?? ".");
    // A path that cannot be read is opened as a folder, which gives the refusal that says why.
    const [folder, target] = statOf(path)?.isFile ? [dirname(path), basename(path)] : [path, "."];
    const screening = await screenTarget(services, openWorkspace(services, folder), target, work);
    out(FORMATS[String(options.format ?? "text")](screening));
    return 0;
  },
};

function leadsOf(files: ScreenedFile[]): (Lead & { path: string })[] {
  return files.flatMap(({ path, leads }) => leads.map((lead) => ({ path, ...lead })));
}

function asText({ files, unscreened }: Screening): string {
  const flagged = files.filter((file) => file.leads.length > 0);
  const summary = files.length === 0
    ? "Nothing was screened: no source file of a supported language could be read here."
    : `${plural(leadsOf(flagged).length, "lead")} in ${flagged.length} of ${plural(files.length, "file")}. ` +
      "A lead is a place to look, not a finding, and no lead does not mean no flaw.";
  const gaps = unscreened.map(({ path, reason }) => oneLine(`Not screened: ${path} (${reason})`));
  return `${[...flagged.map(fileAsText), [...gaps, summary].join("\n")].join("\n\n")}\n`;
}

function fileAsText({ path, risk, leads }: ScreenedFile): string {
  const width = Math.max(...Object.keys(LEAD_KINDS).map((kind) => kind.length));
  const rows = leads.map(({ line, rule, message }) => `${String(line).padStart(6)}  ${rule.padEnd(width)}  ${message}`);
  return [`${oneLine(path)} (risk ${risk})`, ...rows].join("\n");
}

function asJson({ files, unscreened }: Screening): string {
  const ranked = files.map((file) => ({ ...file, leads: file.leads.length }));
  return jsonText({ files: ranked, leads: leadsOf(files), unscreened }, { compact: true });
}

function asSarif({ files, unscreened }: Screening): string {
  const rules = Object.entries(LEAD_KINDS).map(([id, { message }]) => ({ id, description: message }));
  const results = leadsOf(files).map(({ path, line, rule, message }): SarifResult => ({
    ruleId: rule,
    level: "note",
    message,
    path,
    range: { startLine: line, endLine: line },
  }));
  const warnings = unscreened.map(({ path, reason }) => `Not screened: ${path} (${reason})`);
  return sarifText([{ rules, results, isSuccessful: true, warnings }]);
}
