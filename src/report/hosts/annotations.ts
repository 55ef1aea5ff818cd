// What the formats that are flat lists of problems share.
import { posix } from "node:path";
import { hashOf } from "../../base/hash.ts";
import { clip, oneLine, visible } from "../../base/text.ts";
import { hasLine } from "../model/cited_lines.ts";
import { type Finding, isForAuthor } from "../model/findings.ts";
import type { Report } from "../model/report.ts";
import { explanationsOf, labelsOf, STEPS_TITLE, titleOf } from "../model/wording.ts";

const TEXT_CHARS = 2_000;

/** A flat list cannot fold anything away, so a minor finding is listed as information, unless `openOnly`. */
export function listedFindings({ findings }: Report, openOnly = false): Finding[] {
  return findings.filter((finding) => isForAuthor(finding) || (finding.standing === "minor" && !openOnly));
}

/** An empty list reads as a clean review, so a waived change gets one entry, at the top of its first file. */
export function waiverNotice({ waived, repositoryFolder }: Report): { check: string; text: string; path: string }[] {
  if (!waived?.length) return [];
  const text = "This change was not reviewed: a person waived the review.";
  return [{ check: "review-waived", text, path: posix.join(repositoryFolder, waived[0]) }];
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
