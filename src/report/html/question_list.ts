import type { Finding } from "../model/findings.ts";
import { ANSWER_WORDS, type ReportQuestion } from "../model/questions.ts";
import { html, type Markup } from "../page/markup.ts";
import { place } from "../page/page.ts";
import { withCodeSpans } from "./code_listing.ts";
import { linkTo } from "./finding_card.ts";

const TONES: Record<ReportQuestion["answer"], string> = {
  MET: "pass",
  UNMET: "fail",
  NOT_APPLICABLE: "plain",
  UNANSWERED: "high",
};

/** Each question with its answer, and the code or the finding behind that. */
export function questionList(questions: readonly ReportQuestion[], findings: readonly Finding[]): Markup[] {
  return questions.map(({ id, text, rulesFile, answer, reason, cited, findingId }) => {
    const finding = findings.find((each) => each.id === findingId && !each.fromSession);
    return html`
      <div class="note ${TONES[answer]}">
        <b>${ANSWER_WORDS[answer]}</b>
        <p>${id}: ${withCodeSpans(text)} ${rulesFile && place(rulesFile)}</p>
        <p class="soft">${withCodeSpans(reason ?? "")} ${cited && place(cited.location)} ${finding &&
          linkTo(finding, finding.id)}</p>
      </div>
    `;
  });
}
