import { extname } from "node:path";
import { MAX_COMMENT_BYTES } from "../../base/limits.ts";
import { clip, fenced, listSome, plural, visible } from "../../base/text.ts";
import { byteLength } from "../../base/tokens.ts";
import type { Session } from "../../debate/state/session.ts";
import { type CitedLines, type DebateStep, type Finding, type Standing, STANDINGS } from "../model/findings.ts";
import { fitSections, type Section, type SectionItem } from "./fit.ts";
import { code, inline, paragraph } from "./escape.ts";
import { hasUnreadLines } from "../model/coverage.ts";
import { type Report, reportOf } from "../model/report.ts";
import {
  factsOf,
  gapsOf,
  headlineOf,
  lineCountsInWords,
  omittedLinesNote,
  settledLabel,
  STANDING_TITLES,
} from "../model/wording.ts";

const PROSE_CHARS = 2_000;
const REASON_CHARS = 600;
const NAME_CHARS = 300;
/** For the sentence that says what was left out, and the gaps between the parts. */
const NOTICE_BYTES = 320;

/** The report as a pull-request comment. Its opening, about 1 KB, is kept whatever `maxBytes` says. */
export function markdownReport(session: Session, options: { maxBytes?: number } = {}): string {
  const report = reportOf(session);
  const opening = openingOf(report);
  const closing = `<sub>${report.caveat}</sub>`;
  const room = (options.maxBytes ?? MAX_COMMENT_BYTES) - byteLength(opening + closing + session.id) - NOTICE_BYTES;
  const { text, leftOut } = fitSections(sectionsOf(report).filter(({ items }) => items.length > 0), room);
  const whole = code(`elenchus report ${session.id} --full`);
  const notice = leftOut && `**Shortened to fit:** this leaves out ${leftOut}. ${whole} has everything.`;
  return `${blocks(opening, text, notice, closing)}\n`;
}

function blocks(...parts: (string | undefined | false)[]): string {
  return parts.filter(Boolean).join("\n\n");
}

function name(text: string): string {
  return code(clip(text, NAME_CHARS));
}

function openingOf(report: Report): string {
  const facts = factsOf(report).map(({ label, id, text }) =>
    `- **${label}:** ${[id && name(id), text && inline(text)].filter(Boolean).join(", ")}`
  );
  return blocks(
    `## Elenchus: ${report.outcome}`,
    `**${headlineOf(report)}**`,
    gapsOf(report).map((gap) => `> - ${inline(gap)}`).join("\n"),
    [report.requirements && `- **Asked:** ${inline(report.requirements, 200)}`, ...facts].filter(Boolean).join("\n"),
  );
}

function sectionsOf(report: Report): Section[] {
  const { files, skipped } = report.coverage;
  const unread = files.filter(hasUnreadLines);
  const spared = files.filter(({ lines }) => lines.cached || lines.baseline || lines.sampled);
  const fileItem = ({ path, lines }: typeof files[number]) => ({
    brief: `- ${name(path)}: ${lineCountsInWords(lines)}`,
  });
  const skipItems = (source: boolean) =>
    skipped.filter((entry) => entry.source === source).map(({ path, reason }) => ({
      brief: `- ${name(path)}: ${reason}`,
    }));
  return [
    ...STANDINGS.map((standing) => findingSection(report, standing)),
    { title: "Claims that the server rejected", folded: true, items: report.rejected.map(rejectedItem) },
    { title: "Undone by a rollback", folded: true, items: report.undone.flatMap(undoneItems) },
    { title: "Not read", items: [...skipItems(true), ...unread.map(fileItem)] },
    { title: "Called clean, and edge cases walked", folded: true, items: checkedItems(report) },
    { title: "Cached, sampled or spared by the baseline", folded: true, items: spared.map(fileItem) },
    { title: "Skipped at no cost to the verdict", folded: true, items: skipItems(false) },
  ];
}

function findingSection({ findings }: Report, standing: Standing): Section {
  const items = findings.filter((finding) => finding.standing === standing)
    .map((finding) => ({ brief: `- ${findingLine(finding)}`, full: findingInFull(finding) }));
  return { title: STANDING_TITLES[standing], items, folded: standing !== "open" };
}

function findingLine({ severity, id, summary, location, marks }: Finding): string {
  const marked = marks.length > 0 ? ` (${marks.join(", ")})` : "";
  return `**${severity}** ${inline(id)}: ${inline(summary, 160)} at ${name(location)}${marked}`;
}

function findingInFull(finding: Finding): string {
  const { severity, id, summary, location, category, marks, fingerprint, fix, clientReportedRepro: repro } = finding;
  const labels = [name(location), category.toLowerCase(), ...marks, fingerprint && `fingerprint ${code(fingerprint)}`];
  const steps = finding.debate.filter(({ action }) => action !== "RAISE");
  return blocks(
    `#### ${severity} ${inline(id)}: ${inline(summary)}`,
    labels.filter(Boolean).join(" · "),
    paragraph(finding.description, PROSE_CHARS),
    fix?.before && `Before the fix:\n\n${codeBlock(fix.before)}\n\nNow:`,
    codeBlock(finding),
    repro &&
      `**To reproduce** (client-reported, not run by the server):\n\n${fenced(visible(clip(repro, PROSE_CHARS)))}`,
    finding.settledBecause && `**${settledLabel(finding)}:** ${inline(finding.settledBecause, REASON_CHARS)}`,
    impactLine(finding),
    steps.length > 0 && `**Debate:**\n\n${steps.map(stepItem).join("\n")}`,
  );
}

function impactLine({ impact }: Finding): string | undefined {
  if (!impact?.totalAffected) return undefined;
  const nearest = listSome(impact.affected.map(({ path }) => name(path)), 3);
  return `**Impact:** reaches ${plural(impact.totalAffected, "file")}. Nearest: ${nearest}.`;
}

function stepItem({ label, reason, cited }: DebateStep, index: number): string {
  const marker = `${index + 1}. `;
  const said = `${marker}${label}${cited ? `, citing ${name(cited.location)}` : ""}`;
  const quoted = cited ? `\n${codeBlock(cited).replace(/^/gm, " ".repeat(marker.length))}` : "";
  return `${said}${reason ? `: ${inline(reason, REASON_CHARS)}` : "."}${quoted}`;
}

function codeBlock(excerpt: CitedLines): string {
  const language = /^\.([a-z\d]{1,10})$/.exec(extname(excerpt.path))?.[1] ?? "";
  // GitHub draws a fence of these kinds, where it should quote it.
  const info = /^(?:mermaid|math|geojson|topojson|stl|suggestion)$/.test(language) ? "" : language;
  return fenced(visible([...excerpt.code, omittedLinesNote(excerpt) ?? []].flat().join("\n")), info);
}

function checkedItems({ cleanAreas, edgeCases }: Report): SectionItem[] {
  return [
    ...cleanAreas.map(({ category, reason, location }) =>
      `${category.toLowerCase()}, ${name(location)}: ${inline(reason)}`
    ),
    ...edgeCases.map(({ scenario, handled, location }) =>
      `${handled ? "handled" : "**not handled**"}, ${name(location)}: ${inline(scenario)}`
    ),
  ].map((line) => ({ brief: `- ${line}` }));
}

function rejectedItem({ round, role, item, id, summary, location, reason }: Report["rejected"][number]): SectionItem {
  const claim = [inline(summary ?? id ?? item, 160), location && `at ${name(location)}`];
  return { brief: `- Round ${round}, ${role}: ${claim.filter(Boolean).join(" ")}. ${inline(reason)}` };
}

function undoneItems({ toRound, rounds, findings }: Report["undone"][number]): SectionItem[] {
  return [
    { brief: `- Back to round ${toRound}, undoing ${plural(rounds.length, "round")}.` },
    ...findings.map((finding) => ({ brief: `- Was ${finding.status}: ${findingLine({ ...finding, marks: [] })}` })),
  ];
}
