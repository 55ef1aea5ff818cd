// Puts into one line what a change does to a file beside its lines, since that can change what runs just as well.
import { posix } from "node:path";
import { isTestPath } from "../../base/file_kinds.ts";
import { oneLine } from "../../base/text.ts";
import { NOTE_SEPARATOR } from "../../debate/state/citation.ts";
import { MODE } from "../../git/objects/object_format.ts";
import type { DetailedChange } from "../../git/repository.ts";
import { buildConditionsAt, changeOfConditions } from "../../languages/build_conditions.ts";
import { isSource, type Read } from "../../workspace/read_content.ts";
import { hasSameLines } from "./changed_lines.ts";

const MODE_NAMES = new Map([
  [MODE.file, "not executable"],
  [MODE.executable, "executable"],
  [MODE.link, "a link"],
  [MODE.submodule, "a submodule"],
]);

/** Folders whose files a tool runs, publishes or passes over because of where they are. */
const FOLDER_ROLES = Object.entries({
  "CI":
    /^(?:\.github\/(?:workflows|actions)|\.(?:gitea|forgejo)\/workflows|\.(?:gitlab|circleci|buildkite|woodpecker|ci))\/[^/]+$/,
  "CI support": /(?:^|\/)\.(?:github|gitea|forgejo|gitlab|circleci|buildkite|woodpecker|ci)\//,
  "hooks": /(?:^|\/)(?:\.husky|\.githooks|git-hooks)\/|^hooks\//,
  "migrations": /(?:^|\/)(?:migrations?|migrate|seeds?|alembic\/versions)\//i,
  "public files": /(?:^|\/)(?:public|static|www|wwwroot|htdocs|cgi-bin)\//i,
  "routes": /(?:^|\/)(?:pages|routes|app\/api)\//,
  "commands": /(?:^|\/)s?bin\//,
  "files loaded at start": /(?:^|\/)(?:initializers|autoload|plugins|[^/]+\.d|[^/]+-enabled)\//,
  "documentation or examples": /(?:^|\/)(?:docs?|examples?|samples?|fixtures?|testdata)\//i,
  "vendored code": /(?:^|\/)(?:vendor|third[-_]party)\//i,
  "files set aside": /(?:^|\/)_?(?:disabled|drafts?|archived?|deprecated|unused)\//i,
});

/** `from` is the file's path at the base, if the review follows it there. */
export function noteOn({ path, modes, lineEnds }: DetailedChange, from: string | undefined): string | undefined {
  const notes = [
    from && noteOnMove(from, path),
    noteOnMode(modes.before, modes.after),
    lineEnds && `line ends changed from ${lineEnds.before} to ${lineEnds.after}`,
  ];
  return notes.filter(Boolean).join(NOTE_SEPARATOR) || undefined;
}

/** For a file that git calls changed, though no line that is served differs. */
export function noteOnUnseenChange(
  { status }: DetailedChange,
  before: Read | undefined,
  now: Read | undefined,
): string | undefined {
  if (!isSource(before) || !isSource(now)) return undefined;
  const isOnlyMoved = status === "renamed" && before.hash === now.hash;
  if (isOnlyMoved || !hasSameLines(before, now)) return undefined;
  if (now.cells) return "only its outputs, metadata or empty lines changed, and those are left out";
  if (before.text.endsWith("\n") !== now.text.endsWith("\n")) {
    return "the line end of the last line was added or removed";
  }
  return "its bytes changed and its lines did not, as with another encoding or byte order mark";
}

function noteOnMode(before: number | undefined, after: number | undefined): string | undefined {
  if (after === undefined || before === after) return undefined;
  const shown = (mode: number) => `${mode.toString(8)} (${MODE_NAMES.get(mode)})`;
  if (before !== undefined) return `mode changed from ${shown(before)} to ${shown(after)}`;
  return after === MODE.executable ? `new file of mode ${shown(after)}` : undefined;
}

/** Every move has one: a manifest, a framework or a string anywhere may find a file by its path. */
function noteOnMove(from: string, to: string): string {
  const [rolesBefore, rolesAfter] = [rolesOf(from), rolesOf(to)];
  const effects = [
    ...typeOf(from) === typeOf(to) ? [] : ["which changes its file type"],
    ...rolesBefore.filter((role) => !rolesAfter.includes(role)).map((role) => `out of ${role}`),
    ...rolesAfter.filter((role) => !rolesBefore.includes(role)).map((role) => `into ${role}`),
  ];
  const conditions = changeOfConditions(buildConditionsAt(from), buildConditionsAt(to));
  if (conditions) effects.push(`whose ${conditions}`);
  return oneLine([`renamed from ${from} to ${to}`, ...effects].join(", "));
}

/** A file with no extension, such as a Makefile or a hook, is known by its name. */
function typeOf(path: string): string {
  return posix.extname(path) || posix.basename(path);
}

function rolesOf(path: string): string[] {
  const roles = FOLDER_ROLES.filter(([, folder]) => folder.test(path)).map(([role]) => role);
  return isTestPath(path) ? [...roles, "tests"] : roles;
}
