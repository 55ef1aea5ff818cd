// Checks a suggested fix against the file that it would change. Nothing is written, and nothing is run.
import { attempt } from "../../base/attempt.ts";
import { MAX_EVIDENCE_CHARS, MAX_SUGGESTION_PARSED_CHARS } from "../../base/limits.ts";
import { holdsCut } from "../../base/long_lines.ts";
import { lineCount, linesOf } from "../../base/range.ts";
import { visible } from "../../base/text.ts";
import { type Checked, type CheckedClaim, type Claim, holds } from "../../debate/rules/submission.ts";
import type { Citation } from "../../debate/state/citation.ts";
import { formatLocation, parseLocation } from "../../debate/state/location.ts";
import { buildConditionsAt, isPreprocessed } from "../../languages/build_conditions.ts";
import { flattenConditionals } from "../../languages/shared/conditionals.ts";
import { MASK } from "../../secrets/values.ts";
import type { SessionCode } from "../session_code.ts";

const WHOLLY_FENCED = /^\s*```[\w+#.-]*\n([^]*)\n\s*```\s*$/;

/** Checks the suggestions of one call. Each costs a parse of its whole file, so the call has a budget. */
export class SuggestionChecker {
  readonly #code: SessionCode;
  /** The syntax errors that each file has already, by path. */
  readonly #errorsBefore = new Map<string, number | undefined>();
  #charsLeft = MAX_SUGGESTION_PARSED_CHARS;

  constructor(code: SessionCode) {
    this.#code = code;
  }

  /** The claim with its suggestion tidied, or without it and with the reason. */
  async check({ suggestedFix, ...claim }: Checked<Claim>): Promise<CheckedClaim> {
    // Some clients fill every field, so an empty text cannot be taken to mean "delete these lines".
    if (!suggestedFix?.trim() || !holds(claim.checked)) return claim;
    const { citation } = claim.checked;
    const text = tidied(this.#code.withoutSecrets(suggestedFix), citation);
    const suggestionRejected = whyNotForPlace(citation, claim.location) ?? await this.#whyNot(text, citation);
    return suggestionRejected ? { ...claim, suggestionRejected } : { ...claim, suggestedFix: text };
  }

  async #whyNot(text: string, citation: Citation): Promise<string | undefined> {
    const { lines } = this.#code.source(citation.path)!;
    const replaced = linesOf(lines, citation).join("\n");
    const place = formatLocation(citation);
    if (text.length > MAX_EVIDENCE_CHARS) return `It is over ${MAX_EVIDENCE_CHARS} characters.`;
    if (withoutLineEndSpace(text) === withoutLineEndSpace(replaced)) return `It is the same as the lines at ${place}.`;
    if (text.includes(MASK)) return `It holds a secret or ${MASK}, which would be written in place of the value.`;
    if (holdsCut(text)) return "It holds the mark of a cut, which would be written in place of what was cut.";
    if (visible(text) !== text) return "It holds control or invisible characters.";

    const before = lines.join("\n");
    const after = [...lines.slice(0, citation.startLine - 1), text, ...lines.slice(citation.endLine)].join("\n");
    if (after.length > this.#charsLeft) return "This call has had all the parsing that it may. Send the finding again.";
    this.#charsLeft -= after.length;
    if (!await this.#addsSyntaxError(citation.path, before, after)) return undefined;
    return `It adds a syntax error to the file. It must replace exactly the whole lines at ${place}, ` +
      "indentation included. To mend it, send the same finding again.";
  }

  async #addsSyntaxError(path: string, before: string, after: string): Promise<boolean> {
    if (/\.json$/i.test(path)) return isJson(before) && !isJson(after);
    if (!this.#errorsBefore.has(path)) this.#errorsBefore.set(path, await this.#errorsIn(path, before));
    const errors = this.#errorsBefore.get(path);
    return errors !== undefined && (await this.#errorsIn(path, after) ?? Infinity) > errors;
  }

  /** An `#if` may stand anywhere, even between `else` and its statement, but it needs its `#endif`. */
  async #errorsIn(path: string, text: string): Promise<number | undefined> {
    const { index, work } = this.#code;
    if (!isPreprocessed(path)) return index.syntaxErrors(path, text, work);
    const errors = await index.syntaxErrors(path, flattenConditionals(text), work);
    const lines = text.split("\n");
    return errors === undefined ? undefined : errors + buildConditionsAt(path, lines, lines.length + 1).length;
  }
}

/** Without a fence around it, unless the lines that it replaces open one, and without a last line break. */
function tidied(sent: string, { code }: Citation): string {
  const text = sent.replaceAll("\r\n", "\n");
  const unfenced = code[0].includes("```") ? undefined : WHOLLY_FENCED.exec(text)?.[1];
  return unfenced ?? text.replace(/\n$/, "");
}

function whyNotForPlace(citation: Citation, location = ""): string | undefined {
  if (citation.base) return "The cited lines were removed, so there is nothing to replace. Cite lines that are there.";
  const named = parseLocation(location);
  if (!named || lineCount(named) === 1 || lineCount(named) === lineCount(citation)) return undefined;
  return `location names ${lineCount(named)} lines and evidence quotes ${formatLocation(citation)}, so it is not ` +
    "clear which to replace. A suggestion needs both to span the same lines.";
}

function withoutLineEndSpace(text: string): string {
  return text.split("\n").map((line) => line.trimEnd()).join("\n").trimEnd();
}

function isJson(text: string): boolean {
  return attempt(() => JSON.parse(text)) !== undefined;
}
