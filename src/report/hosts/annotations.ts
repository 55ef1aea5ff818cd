// What the formats that are flat lists of problems share.
import { posix } from "node:path";
import { hashOf } from "../../base/hash.ts";
import { clip, oneLine, visible } from "../../base/text.ts";
import type { Severity } from "../../debate/state/issue.ts";
import { hasLine } from "../model/cited_lines.ts";
import { type Finding, isForAuthor } from "../model/findings.ts";
import type { Placement } from "../model/placement.ts";
import type { Report } from "../model/report.ts";
import { explanationsOf, labelsOf, STEPS_TITLE, titleOf } from "../model/wording.ts";

const TEXT_CHARS = 2_000;

/** One entry of a flat list. */
export interface Annotation {
  check: string;
  fingerprint: string;
  /** Paragraphs of plain text. */
  parts: string[];
  /** Absent if it is only information. */
  severity?: Severity;
  placement: Placement;
  finding?: Finding;
}

/** A flat list cannot fold anything away, so a minor finding is listed as information, unless `openOnly`. */
export function annotationsOf({ findings, waived, repositoryFolder }: Report, openOnly = false): Annotation[] {
  const listed = findings.filter((finding) => isForAuthor(finding) || (finding.standing === "minor" && !openOnly));
  const annotations = listed.map((finding): Annotation => ({
    check: checkNameOf(finding),
    fingerprint: fingerprintOf(finding),
    parts: messageParts(finding),
    severity: finding.standing === "open" ? finding.severity : undefined,
    placement: finding.placement,
    finding,
  }));
  // An empty list reads as a clean review, so a waived change gets one entry, at the top of its first file.
  if (waived?.length) {
    const parts = ["This change was not reviewed: a person waived the review."];
    const placement = { path: posix.join(repositoryFolder, waived[0]), startLine: 1, endLine: 1 };
    annotations.push({ check: "review-waived", fingerprint: "review-waived", parts, placement });
  }
  return annotations;
}

/** It stays the same when the finding is regraded. */
export function checkNameOf({ source, category }: Finding): string {
  return source?.rule ?? category.toLowerCase();
}

/** A finding of Elenchus 1.3 has no fingerprint of its own. */
export function fingerprintOf({ fingerprint, path, summary }: Finding): string {
  return fingerprint || hashOf(`${path}\n${summary}`).slice(0, 16);
}

/** The finding as paragraphs of plain text. */
export function messageParts(finding: Finding): string[] {
  const { id, description, base, location, source, steps } = finding;
  const parts = [
    oneLine(titleOf(finding)),
    // That of another tool's result describes its rule.
    source ? "" : description,
    ...explanationsOf(finding).map(({ label, text }) => `${label}: ${text}`),
    steps.length > 0 ? `${STEPS_TITLE}: ${[...steps, finding].map((step) => step.location).join(" → ")}` : "",
    hasLine(finding) ? "" : `It has no line: it concerns ${location}.`,
    base ? `It concerns code that the change removed, at ${location}.` : "",
    `${id}: ${labelsOf(finding).join(", ")}.`,
  ];
  return parts.filter(Boolean).map((part) => visible(clip(part, TEXT_CHARS)));
}
