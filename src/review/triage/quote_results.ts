// Turns another tool's results into claims, each quoted from the workspace, or says why one is skipped.
import { posix } from "node:path";
import { attempt } from "../../base/attempt.ts";
import { memoize, remember } from "../../base/collections.ts";
import { globMatcher } from "../../base/glob.ts";
import { isWithin } from "../../base/is_within.ts";
import { clip, oneLine, visibleLines } from "../../base/text.ts";
import { pacer } from "../../base/work.ts";
import { type Citation, citationAt } from "../../debate/state/citation.ts";
import type { ImportSkip } from "../../debate/state/triage.ts";
import { maskSecrets } from "../../secrets/mask.ts";
import { isPlaced, PlaceFinder } from "../../triage/find_place.ts";
import { filesEndingIn, localPaths } from "../../triage/foreign_paths.ts";
import type { ToolPlace, ToolResult } from "../../triage/tool_result.ts";
import { skipReasonOf } from "../../workspace/source.ts";
import { isSource } from "../../workspace/read_content.ts";
import { scopeAt } from "../../plan/definitions.ts";
import type { SessionCode } from "../session_code.ts";

export interface QuotedResult extends Pick<ToolResult, "tool" | "rule" | "severity" | "category"> {
  summary: string;
  description: string;
  citation: Citation;
  /** The names of the definitions around it. */
  scope: string;
  /** The steps of its code flow: where each is, and its line of code if the workspace has that. */
  steps: { location: string; message: string; code?: string }[];
  wasRelocated: boolean;
}

const MAX_NAME_CHARS = 200;
const MAX_MESSAGE_CHARS = 1_000;
const MAX_STEP_CHARS = 120;
const MAX_LEVELS = 10;
const MAX_LEVEL_CHARS = 40;

export async function quoteResults(
  code: SessionCode,
  results: readonly ToolResult[],
  findingsFile: string,
): Promise<(QuotedResult | ImportSkip)[]> {
  const quoter = new Quoter(code, await filesMeant(code, results, findingsFile));
  // All at once, the files keep the parser busy. Each quote then finds its outline in the index.
  await code.index.outlines(quoter.quotableFiles(), code.work);
  const pace = pacer(code.work);
  const quoted: (QuotedResult | ImportSkip)[] = [];
  for (const [done, result] of results.entries()) {
    await pace();
    code.work.progress?.(done, results.length, "Importing");
    quoted.push(await quoter.quote(result));
  }
  return quoted;
}

/** By the path as written, the one file that it names. Null if it may name several. */
type FilesMeant = Map<string, string | null>;

async function filesMeant(
  { workspace, session, work }: SessionCode,
  results: readonly ToolResult[],
  findingsFile: string,
): Promise<FilesMeant> {
  const places = results.flatMap(({ place, flow }) => place ? [place, ...flow] : []);
  const written = [...new Set(places.map(({ path }) => path))];
  const local = localPaths(written, {
    root: workspace.root,
    findingsFolder: posix.dirname(findingsFile),
    has: memoize((path) => attempt(() => workspace.stat(workspace.relative(path))?.kind) === "file"),
  });
  const missing = written.filter((path) => !local.has(path));
  if (missing.length === 0) return local;
  const meant: FilesMeant = new Map(local);
  const { files } = await workspace.walk(session.target, work);
  for (const [path, found] of filesEndingIn(missing, local, files)) {
    if (found.length > 0) meant.set(path, found.length === 1 ? found[0] : null);
  }
  return meant;
}

class Quoter {
  readonly #code: SessionCode;
  readonly #paths: FilesMeant;
  readonly #isExcluded: (path: string) => boolean;
  readonly #columnsSeen = new Map<string, Set<number | undefined>>();
  readonly #finderOf = memoize((path: string) => new PlaceFinder(visibleLines(this.#code.source(path)?.text ?? "")));
  readonly #outlineOf = memoize((path: string) =>
    this.#code.index.outlineOfText(path, this.#code.source(path)!.text, this.#code.work)
  );

  constructor(code: SessionCode, paths: FilesMeant) {
    this.#code = code;
    this.#paths = paths;
    this.#isExcluded = globMatcher(code.session.project.exclude);
  }

  quotableFiles(): string[] {
    return [...new Set(this.#paths.values())].filter((path) => path !== null).filter((path) => !this.#whyLeftOut(path));
  }

  async quote(result: ToolResult): Promise<QuotedResult | ImportSkip> {
    const { place, tool, rule, message, severity, category } = result;
    if (result.setAside) return result.setAside;
    if (!place) return "no-location";
    const path = this.#paths.get(place.path);
    if (path === undefined) return "file-not-found";
    if (path === null) return "ambiguous-path";
    const reason = this.#whyLeftOut(path);
    if (reason) return reason;
    const range = this.#finderOf(path).find(place);
    if (!range) return "stale";
    const columns = remember(this.#columnsSeen, JSON.stringify([tool, rule, message, path, range]), () => new Set());
    if (columns.has(place.column)) return "duplicate";
    columns.add(place.column);

    const source = this.#code.source(path)!;
    this.#code.keep(path, source);
    const whole = isPlaced(place) || place.snippet ? "" : " (This is about the file as a whole.)";
    const twin = columns.size > 1 ? ` (Again, at column ${place.column ?? 1}.)` : "";
    return {
      tool: shown(tool, MAX_NAME_CHARS),
      rule: shown(rule, MAX_NAME_CHARS),
      severity,
      category,
      summary: shown(message, MAX_MESSAGE_CHARS) + whole + twin,
      description: shown(result.ruleDescription ?? "", MAX_MESSAGE_CHARS),
      citation: citationAt({ path, ...range }, source),
      scope: scopeAt(await this.#outlineOf(path), range),
      steps: result.flow.map((step) => this.#stepOf(step)),
      wasRelocated: place.startLine !== undefined && place.startLine !== range.startLine,
    };
  }

  #whyLeftOut(path: string): ImportSkip | undefined {
    const { target } = this.#code.session;
    if (!isWithin(path, target)) return "outside-target";
    const isDependency = skipReasonOf(path) === "dependency" && skipReasonOf(`${target}/file`) !== "dependency";
    if (isDependency || this.#isExcluded(path)) return "excluded";
    const read = this.#code.read(path);
    if (isSource(read)) return read.text.trim() === "" ? "empty-file" : undefined;
    return read?.skipped === "secret-file" ? "secret-file" : "not-source";
  }

  #stepOf(step: ToolPlace & { message: string }): QuotedResult["steps"][number] {
    const message = shown(step.message, MAX_STEP_CHARS);
    const path = this.#paths.get(step.path);
    const source = path ? this.#code.source(path) : undefined;
    const line = source && this.#finderOf(path!).find(step)?.startLine;
    if (!source || !line) return { location: `${shown(path ?? step.path, MAX_NAME_CHARS)} (not found)`, message };
    this.#code.keep(path!, source);
    return { location: oneLine(`${path}:${line}`), message, code: clip(source.lines[line - 1].trim(), MAX_STEP_CHARS) };
  }
}

/** The levels that could not be read, each once. */
export function unknownLevelsIn(results: readonly ToolResult[]): string[] | undefined {
  const levels = new Set(results.flatMap(({ unknownLevel }) => unknownLevel ?? []));
  return levels.size > 0 ? [...levels].slice(0, MAX_LEVELS).map((level) => shown(level, MAX_LEVEL_CHARS)) : undefined;
}

/** Masked before it is cut, so that no half of a secret is left. */
function shown(text: string, maxChars: number): string {
  return oneLine(clip(maskSecrets(text.slice(0, 10 * maxChars)).replace(/\s+/g, " ").trim(), maxChars));
}
