// Reads a SARIF location: its file, through any bases and tables, and its lines.
import { attempt } from "../base/attempt.ts";
import { type JsonObject, objectOf } from "../base/json.ts";
import { fieldAt, lineIn, numberIn, textIn } from "./fields.ts";
import { isAbsolutePath } from "./foreign_paths.ts";
import type { ToolPlace } from "./tool_result.ts";

/** Bases may name each other in a ring. */
const MAX_BASES = 10;
/** What Semgrep and secret scanners write in place of the code. */
const WITHHELD = /^requires login$|REDACTED/;

export function sarifPlace(run: JsonObject, location: unknown): ToolPlace | undefined {
  const physical = objectOf(fieldAt(location, "physicalLocation"));
  const path = pathOf(run, objectOf(physical.artifactLocation));
  if (path === undefined) return undefined;
  const region = objectOf(physical.region);
  const [startLine, endLine] = [lineIn(region.startLine), lineIn(region.endLine)];
  // A region that takes in a line's end stops at the first column of the next.
  const spillsOver = startLine !== undefined && endLine !== undefined && endLine > startLine && region.endColumn === 1;
  const offset = numberIn(region.charOffset) ?? -1;
  const snippet = textIn(fieldAt(region, "snippet", "text")) ?? lineOfContext(physical.contextRegion, startLine);
  return {
    path,
    startLine,
    endLine: spillsOver ? endLine - 1 : endLine,
    column: numberIn(region.startColumn),
    offset: offset >= 0 ? offset : undefined,
    snippet: snippet && !WITHHELD.test(snippet) ? snippet : undefined,
  };
}

function lineOfContext(context: unknown, line: number | undefined): string | undefined {
  const first = lineIn(fieldAt(context, "startLine"));
  if (line === undefined || first === undefined) return undefined;
  return textIn(textIn(fieldAt(context, "snippet", "text"))?.split("\n")[line - first]);
}

function pathOf(run: JsonObject, written: JsonObject): string | undefined {
  const listed = fieldAt(run, "artifacts", numberIn(written.index) ?? -1, "location");
  let location = textIn(written.uri) ? written : objectOf(listed);
  const uri = textIn(location.uri);
  if (uri === undefined) return undefined;
  let path = pathOfUri(uri);
  for (let depth = 0; depth < MAX_BASES && !isAbsolutePath(path); depth++) {
    location = objectOf(fieldAt(run, "originalUriBaseIds", String(location.uriBaseId)));
    const base = textIn(location.uri);
    if (base === undefined) break;
    path = `${pathOfUri(base)}/${path}`;
  }
  return path;
}

/** Many tools write a plain path, in which a % is only that. */
function pathOfUri(uri: string): string {
  const path = uri.replace(/^file:\/*/i, "/");
  return attempt(() => decodeURIComponent(path)) ?? path;
}
