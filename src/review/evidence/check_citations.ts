// Checks a quote against the file that it names.
import { nameOf } from "../../base/relative_paths.ts";
import { remember } from "../../base/collections.ts";
import { MAX_EVIDENCE_CHARS, MAX_VIA } from "../../base/limits.ts";
import type { LineRange } from "../../base/range.ts";
import { Refusal } from "../../base/refusal.ts";
import type { CodeIndex } from "../../code/code_index.ts";
import { maskKnown, maskSecrets } from "../../secrets/mask.ts";
import { clip, listSome, plural } from "../../base/text.ts";
import { pacer, type Work } from "../../base/work.ts";
import { numbered } from "../../briefs/code.ts";
import { shownNote } from "../../briefs/code_rows.ts";
import { NOTE_PLACE } from "../../plan/plan.ts";
import { type Citation, citationAt, placesOf } from "../../debate/state/citation.ts";
import { formatLocation, type Location, parseLocation } from "../../debate/state/location.ts";
import { findQuote, type QuoteResult } from "../../quotes/find_quote.ts";
import { SqueezedFile } from "../../quotes/squeezed_text.ts";
import {
  type Checked,
  type CheckedClaim,
  type CheckedSubmission,
  type CheckedVerdict,
  type Cites,
  type Found,
  type Items,
  Malformed,
  type NotFound,
  type Submission,
  type VerdictItem,
} from "../../debate/rules/submission.ts";
import { otherReadings, type Source } from "../../workspace/source.ts";
import { isSource } from "../../workspace/read_content.ts";
import { withBase } from "../scope/scope.ts";
import type { SessionCode, Version } from "../session_code.ts";
import { SuggestionChecker } from "./check_suggestion.ts";
import { scopeAt } from "../../plan/definitions.ts";

type Quoted = Version & Partial<Pick<Source, "secrets" | "text" | "notice" | "spellings">>;

const SHOWN_LINES = 6;
/** Line 0 or -1, which a model writes when it does not know the line. The quote is then looked for from the top. */
const NO_SUCH_LINE = /[:#] ?L?(?:0{1,9}|-1)(?:[-:]L?\d{1,9}){0,3}\s*$/i;
const BAD_LOCATION = "location must name a file and a line, like src/app.js:12 or src/app.js:12-20.";
const NO_EVIDENCE = "evidence is missing: quote the code at the location, verbatim.";
const QUOTES_A_SECRET = "The evidence holds a masked value. Quote the line as it was served.";
const LONG_EVIDENCE =
  `evidence is over ${MAX_EVIDENCE_CHARS} characters. Quote the lines that matter, with ... between.`;

/** The submission, with every quote in it looked for. */
export async function checkSubmission(code: SessionCode, submission: Submission): Promise<CheckedSubmission> {
  const { issuesRaised = [], verdicts = [], responses = [], cleanAreas = [], edgeCases = [], answers = [] } =
    submission;
  const checker = new CitationChecker(code);
  const suggestions = new SuggestionChecker(code);
  const total = [issuesRaised, verdicts, responses, cleanAreas, edgeCases, answers].flat().length;
  let done = 0;

  async function checkEach<Item, Result>(
    items: Items<Item>,
    check: (item: Item) => Promise<Result>,
  ): Promise<Items<Result>> {
    const results: (Result | Malformed)[] = [];
    for (const item of items) {
      code.work.progress?.(done++, total, "Checking quotes");
      results.push(item instanceof Malformed ? item : await check(item));
    }
    return results;
  }

  return {
    ...submission,
    issuesRaised: await checkEach(issuesRaised, async (claim) => ({
      ...await suggestions.check(await checker.check(claim)),
      ...await checker.quoteSteps(claim.via),
    })),
    verdicts: await checkEach(verdicts, (verdict) => checkRuling(checker, verdict)),
    responses: await checkEach(responses, (response) => checker.check(response)),
    cleanAreas: await checkEach(cleanAreas, (area) => checker.check(area)),
    edgeCases: await checkEach(edgeCases, (edgeCase) => checker.check(edgeCase)),
    answers: await checkEach(answers, (answer) => checker.check(answer)),
  };
}

async function checkRuling(
  checker: CitationChecker,
  { splitInto = [], ...verdict }: VerdictItem,
): Promise<CheckedVerdict> {
  const parts = [];
  for (const part of splitInto) parts.push(await checker.check(part));
  return { ...await checker.check(verdict), splitInto: parts };
}

/** Checks the citations of one call. Each file is prepared for searching once. */
export class CitationChecker {
  readonly #code: SessionCode;
  readonly #pace: () => Promise<void>;
  readonly #squeezed = new Map<string, SqueezedFile>();

  constructor(code: SessionCode) {
    this.#code = code;
    this.#pace = pacer(code.work);
  }

  /** A copy of the item with the result, and with its location and evidence masked for the record. */
  async check<Item extends Cites>(item: Item): Promise<Checked<Item>> {
    await this.#pace();
    if (!item.location && !item.evidence) return { ...item, checked: undefined };
    const location = item.location && this.#masked(clip(item.location, 500));
    const evidence = item.evidence && this.#masked(item.evidence);
    try {
      return { ...item, location, evidence, ...await this.#lookFor(item) };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { ...item, location, evidence, checked: { reason: this.#masked(`${error.message} ${error.next}`) } };
    }
  }

  /** The code at each location of a finding's `via`. One that is not there costs only itself. */
  async quoteSteps(via: readonly string[] = []): Promise<Pick<CheckedClaim, "steps" | "viaRejected">> {
    const steps: Citation[] = [];
    const problems: string[] = [];
    for (const written of via.slice(0, MAX_VIA)) {
      try {
        steps.push(await quoteAt(this.#code, written));
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        problems.push(`${clip(written, 200)}: ${error.message}`);
      }
    }
    if (via.length > MAX_VIA) problems.push(`Only the first ${MAX_VIA} locations are kept.`);
    return { steps, viaRejected: problems.length > 0 ? this.#masked(problems.join(" ")) : undefined };
  }

  async #lookFor({ location: sent = "", evidence }: Cites): Promise<{ checked: Found | NotFound; evidence?: string }> {
    const code = this.#code;
    const withLine = parseLocation(sent);
    const written = withLine ?? parseLocation(sent.replace(NO_SUCH_LINE, ":1"));
    if (!written) return { checked: { reason: BAD_LOCATION } };
    if (!evidence) return { checked: { reason: NO_EVIDENCE } };
    if (evidence.length > MAX_EVIDENCE_CHARS) return { checked: { reason: LONG_EVIDENCE } };

    const location = { ...written, path: code.pathOf(written.path) };
    const file = await fileAt(code, location);
    const quote = maskKnown(evidence, file.secrets ?? []);
    const match = this.#find(quote, location, file);
    const ofNote = match.found ? undefined : noteQuoted(code.diffTo(location.path, file)?.note, quote, location, file);
    if (match.found || ofNote) code.keep(location.path, file);
    if (ofNote) return { checked: { citation: ofNote, anchor: "note" }, evidence: maskSecrets(quote) };
    if (!match.found) {
      // The reason repeats a part of the quote, which may end in the middle of a value.
      const masked = code.knownSecrets.maskProse(quote);
      const again = masked === quote ? match : this.#find(masked, location, file);
      return { checked: missed(code, location, file, quote, again.found ? { reason: QUOTES_A_SECRET } : again) };
    }
    const citation = citationAt({ ...location, ...match.range }, file);
    let relocatedFrom = match.relocated ? formatLocation(location) : undefined;
    if (!withLine) relocatedFrom = this.#masked(clip(sent, 500));
    return {
      checked: { citation, anchor: await anchorOf(code.index, code.work, citation, file), relocatedFrom },
      evidence: code.knownSecrets.maskCode(maskSecrets(quote, location.path)),
    };
  }

  #find(quote: string, location: Location, file: Quoted): QuoteResult {
    const findIn = ({ hash, lines }: Version) => {
      const squeezed = remember(this.#squeezed, `${hash} ${location.path}`, () => new SqueezedFile(lines));
      return findQuote(squeezed, quote, location);
    };
    const asServed = findIn(file);
    if (asServed.found) return asServed;
    for (const reading of otherReadings(location.path, file)) {
      const match = findIn(reading);
      if (match.found && match.range.endLine <= file.lines.length) return match;
    }
    return asServed;
  }

  #masked(text: string): string {
    return this.#code.withoutSecrets(maskSecrets(text));
  }
}

async function quoteAt(code: SessionCode, written: string): Promise<Citation> {
  const next = "Name lines that elenchus_get_context shows.";
  const parsed = parseLocation(written);
  if (!parsed) {
    throw new Refusal("INVALID_INPUT", { problem: "That is no file and line, like src/app.js:12-20.", next });
  }
  const path = code.pathOf(parsed.path);
  const file = await fileAt(code, { ...parsed, path });
  if (parsed.startLine > file.lines.length) {
    throw new Refusal("INVALID_INPUT", { problem: `The file has ${plural(file.lines.length, "line")}.`, next });
  }
  code.keep(path, file);
  return citationAt({ ...parsed, path, endLine: Math.min(parsed.endLine, file.lines.length) }, file);
}

/** A citation of the note on the file's change, if that is what was quoted, perhaps with the line below it. */
function noteQuoted(
  note: string | undefined,
  quote: string,
  { path, base }: Location,
  file: Version,
): Citation | undefined {
  if (base || !note || !findQuote([shownNote(note), ...file.lines.slice(0, 1)], quote, NOTE_PLACE).found) {
    return undefined;
  }
  return { ...citationAt({ path, ...NOTE_PLACE }, { hash: file.hash, lines: [shownNote(note)] }), note };
}

/** The version of a file that a location refers to. */
export async function fileAt(code: SessionCode, { path, base }: Pick<Location, "path" | "base">): Promise<Quoted> {
  if (base) return await baseFileAt(code, path);
  const read = code.read(path);
  if (isSource(read)) return read;
  const what = code.workspace.stat(path)?.kind === "directory" ? "a folder" : read?.skipped;
  if (what) {
    throw new Refusal("FILE_NOT_SERVED", { problem: `${path} is never served: ${what}.`, next: "Name a source file." });
  }
  const { files } = code.session.plan;
  const name = nameOf(path);
  const alike = [...files.keys()].filter((known) => known !== path && `/${known}`.endsWith(`/${name}`));
  const deleted = files.get(path)?.change?.status === "deleted";
  throw new Refusal("FILE_NOT_FOUND", {
    problem: `There is no file ${path} in the workspace.`,
    next: deleted
      ? `The change deleted it: name it as base:${path}.`
      : `Use a path as elenchus_get_context shows it${alike.length > 0 ? `, such as ${listSome(alike, 3)}` : ""}.`,
  });
}

async function baseFileAt(code: SessionCode, path: string): Promise<Quoted> {
  const { base, plan } = code.session;
  const renamedFrom = plan.files.get(path)?.change?.from;
  const copy = base && await withBase(code, (readBase) => readBase(renamedFrom ?? path)?.copy);
  if (copy) return copy;
  throw new Refusal("FILE_NOT_FOUND", {
    problem: base
      ? `The base has no file ${path} that can be served.`
      : "This review is not differential: it has no base.",
    next: "Leave out base: to name the file as it is now.",
  });
}

function missed(
  code: SessionCode,
  location: Location,
  file: Version,
  quote: string,
  match: { reason: string; closest?: LineRange },
): NotFound {
  const shown = ({ startLine, endLine }: LineRange) =>
    numbered(file.lines, { startLine, endLine: Math.min(endLine, startLine + SHOWN_LINES - 1) }, 300) || undefined;
  const changed = !location.base && code.session.plan.files.get(location.path)?.change?.baseHash;
  const removed = changed && findQuote(code.copyOf(changed)?.lines ?? [], quote, location);
  const advice = removed && removed.found
    ? ` The change removed this code: cite it as ${formatLocation({ ...location, ...removed.range, base: true })}.`
    : "";
  return {
    reason: maskSecrets(match.reason) + advice,
    linesAtLocation: shown(location) ?? `${location.path} has ${file.lines.length} lines.`,
    closestMatch: match.closest && shown(match.closest),
  };
}

/** The names of the definitions around the code, and which of the identical places within them it is. */
async function anchorOf(index: CodeIndex, work: Work, citation: Citation, file: Quoted): Promise<string> {
  const outline = await index.outlineOfText(citation.path, file.text ?? file.lines.join("\n"), work);
  const scope = scopeAt(outline, citation);
  const twinsAbove = placesOf(citation, file.lines.slice(0, citation.startLine - 1));
  return `${citation.base ? "base:" : ""}${scope}#${
    twinsAbove.filter((twin) => scopeAt(outline, twin) === scope).length
  }`;
}
