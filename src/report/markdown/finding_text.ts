// One finding in Markdown: as a row, as a line, and in full.
import { extname } from "node:path";
import { clip, fenced, visible } from "../../base/text.ts";
import type { Callers } from "../model/callers.ts";
import { type CitedLines, hasLine } from "../model/cited_lines.ts";
import { type DebateStep, laterSteps } from "../model/debate_steps.ts";
import { type Finding, suggestedDiff } from "../model/findings.ts";
import type { HunkLine } from "../model/hunk.ts";
import {
  DIFF_SIGNS,
  explanationsOf,
  kindOf,
  labelsOf,
  omittedLinesNote,
  STEPS_TITLE,
  titleOf,
  unshownReplacedNote,
} from "../model/wording.ts";
import { blocks, code, codeInTable, inline, paragraphs, phrase } from "./escape.ts";
import { tableRow } from "./fit.ts";

const PROSE_CHARS = 2_000;
const REASON_CHARS = 600;
const NAME_CHARS = 300;
const ROW_CHARS = 160;

export function name(text: string): string {
  return code(clip(text, NAME_CHARS));
}

export function findingRow(finding: Finding): string {
  const { severity, id, location, blocks } = finding;
  return tableRow([
    blocks ? `**${severity}**` : severity,
    `${inline(id)}: ${phrase(titleOf(finding), ROW_CHARS, codeInTable)}`,
    codeInTable(clip(location, NAME_CHARS)),
    [...finding.source ? [codeInTable(clip(finding.source.rule, NAME_CHARS))] : [], ...labelsOf(finding)].join(", "),
  ]);
}

export function findingLine(finding: Finding): string {
  const { severity, id, location } = finding;
  return `**${severity}** ${inline(id)}: ${phrase(titleOf(finding), ROW_CHARS)} ${hasLine(finding) ? "at" : "in"} ${
    name(location)
  }`;
}

export function findingInFull(finding: Finding): string {
  const { severity, id, location, fix } = finding;
  return blocks(
    `#### ${severity} ${inline(id)}: ${phrase(titleOf(finding))}`,
    `${name(location)} · ${findingLabels(finding)}`,
    findingClaim(finding),
    fix?.before && fix.before.code.length > 0 && `Before the fix:\n\n${codeBlock(fix.before)}\n\nNow:`,
    hasLine(finding) && hunkBlock(finding),
    fixBlock(finding),
    findingEvidence(finding),
  );
}

export function findingLabels(finding: Finding): string {
  const { fingerprint } = finding;
  const labels = [inline(kindOf(finding)), ...labelsOf(finding), fingerprint && `fingerprint ${code(fingerprint)}`];
  return labels.filter(Boolean).join(" · ");
}

/** What is wrong, what sets it off, and what was decided. */
export function findingClaim(finding: Finding): string {
  const explained = explanationsOf(finding).map(({ label, text }) => labelled(label, text));
  return blocks(paragraphs(finding.description, PROSE_CHARS), ...explained);
}

function labelled(label: string, text: string): string {
  const written = paragraphs(text, PROSE_CHARS);
  const heading = `**${label}${label.endsWith("?") ? "" : ":"}**`;
  return heading + (written.startsWith("```") ? "\n\n" : " ") + written;
}

/** What a reader who doubts the finding looks at. */
export function findingEvidence(finding: Finding): string {
  const { clientReportedRepro: repro, callers, debate } = finding;
  const steps = laterSteps(debate);
  return blocks(
    finding.steps.length > 0 && stepList(finding),
    repro &&
      `**To reproduce** (client-reported, not run by the server):\n\n${fenced(visible(clip(repro, PROSE_CHARS)))}`,
    callers && callersLine(callers),
    steps.length > 0 && `<details><summary>Debate</summary>\n\n${steps.map(stepItem).join("\n")}\n\n</details>`,
  );
}

function stepList(finding: Finding): string {
  const items = finding.steps.map((step, index) =>
    `${index + 1}. ${name(step.location)}\n${inItem(codeBlock(step), index)}`
  );
  if (hasLine(finding)) items.push(`${items.length + 1}. The flaw, at ${name(finding.location)}`);
  return blocks(`**${STEPS_TITLE}:**`, items.join("\n"));
}

/** Indented to belong to the item of a numbered list that has this index. */
function inItem(block: string, index: number): string {
  return block.replace(/^/gm, " ".repeat(`${index + 1}. `.length));
}

function callersLine({ label, places, omitted, caveat }: Callers): string {
  const named = places.map(name).join(", ") + (omitted > 0 ? ` and ${omitted} more` : "");
  return [`**${label}:** ${named || "none found"}.`, caveat && inline(caveat)].filter(Boolean).join(" ");
}

export function fixBlock(finding: Finding): string | undefined {
  if (finding.suggestedFix === undefined) return undefined;
  return blocks("**Suggested fix:**", diffBlock(suggestedDiff(finding)), unshownReplacedNote(finding));
}

function diffBlock(lines: readonly HunkLine[], note?: string): string {
  const written = lines.map(({ kind, text }) => DIFF_SIGNS[kind] + text);
  return fenced(visible(written.concat(note ?? []).join("\n")), "diff");
}

/** Where the change touched nothing near the finding, the cited lines say it all. */
function hunkBlock(finding: Finding): string {
  if (finding.hunk.every(({ kind }) => kind === "context")) return codeBlock(finding);
  return diffBlock(finding.hunk, omittedLinesNote(finding));
}

function stepItem({ label, reason, cited }: DebateStep, index: number): string {
  const said = `${index + 1}. ${label}${cited ? `, citing ${name(cited.location)}` : ""}`;
  const quoted = cited ? `\n${inItem(codeBlock(cited), index)}` : "";
  return `${said}${reason ? `: ${phrase(reason, REASON_CHARS)}` : "."}${quoted}`;
}

function codeBlock(excerpt: CitedLines): string {
  // A shared record holds no line of the source.
  if (excerpt.code.length === 0) return "";
  const language = /^\.([a-z\d]{1,10})$/.exec(extname(excerpt.path))?.[1] ?? "";
  // GitHub draws a fence of these kinds, where it should quote it.
  const info = /^(?:mermaid|math|geojson|topojson|stl|suggestion)$/.test(language) ? "" : language;
  return fenced(visible([...excerpt.code, omittedLinesNote(excerpt) ?? []].flat().join("\n")), info);
}
