// `.elenchus.json` and `REVIEW.md`. Against a git ref they come from its tip, so a branch cannot loosen its own review.
import { posix } from "node:path";
import { decode } from "../../base/encoding.ts";
import { Refusal } from "../../base/refusal.ts";
import { oneLine } from "../../base/text.ts";
import type { Base, GitBase, Rules } from "../../debate/state/session.ts";
import type { Repository } from "../../git/repository.ts";
import { rulesOf } from "../../ledger/digest.ts";
import { isSource, type Read } from "../../workspace/read_content.ts";
import {
  badSettings,
  type FolderSettings,
  parseFolderSettings,
  parseSettings,
  type ProjectSettings,
  SETTINGS_FILE,
  usablePart,
} from "../../workspace/settings.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Project } from "../open_project.ts";
import { strictest } from "./policy.ts";
import { withRepository } from "./repository.ts";

export type ProjectTerms = Omit<ProjectSettings, "encodings"> & { guidance?: string };

/** What the folders above some files ask for. Each is "" or ends in "/". */
export interface FolderTerms {
  /** The text of each REVIEW.md. */
  guidance: Map<string, string>;
  /** The top's own is among the `ProjectTerms`. */
  policies: Map<string, FolderSettings>;
}

interface Reader {
  /** The version that rules. */
  read(path: string): Read | undefined;
  /** The ref that it is read from, and the change's own version if it has one. Null stands for a deletion. */
  base?: { ref: string; changed(path: string): Read | null | undefined };
}

type Place = Pick<Project, "workspace">;

export function projectTermsOf(place: Place, base?: Base): Promise<ProjectTerms> {
  return withReader(place, base, (reader) => {
    const { encodings: _, ...settings } = settingsAt(reader, SETTINGS_FILE, parseSettings) as ProjectSettings;
    return { ...settings, guidance: guidanceAt(reader, "") };
  });
}

export function folderTermsOf(place: Place, base: Base | undefined, paths: readonly string[]): Promise<FolderTerms> {
  return withReader(place, base, (reader) => {
    const terms: FolderTerms = { guidance: new Map(), policies: new Map() };
    for (const folder of foldersAbove(paths)) {
      const guidance = guidanceAt(reader, folder);
      if (guidance) terms.guidance.set(folder, guidance);
      const path = folder + SETTINGS_FILE;
      if (folder && reader.read(path)) terms.policies.set(folder, settingsAt(reader, path, parseFolderSettings));
    }
    return terms;
  });
}

/** The REVIEW.md of each of these folders that has one. */
export function guidanceOf(
  place: Place,
  base: Base | undefined,
  folders: readonly string[],
): Promise<{ path: string; text: string }[]> {
  return withReader(
    place,
    base,
    (reader) =>
      folders.map((folder) => ({ path: `${folder}REVIEW.md`, text: guidanceAt(reader, folder) ?? "" })).filter((
        { text },
      ) => text),
  );
}

/** Of all the folders, or of those above one file. */
export function rulesIn({ guidance }: FolderTerms, path?: string): Rules {
  return rulesOf([...guidance].filter(([folder]) => path?.startsWith(folder) ?? true));
}

export function policiesAbove({ policies }: FolderTerms, ...paths: (string | undefined)[]): FolderSettings[] {
  const above = [...policies].filter(([folder]) => paths.some((path) => path?.startsWith(folder)));
  return above.map(([, policy]) => policy);
}

/** Refuses a settings file as the workspace holds it, if it could not be used once it is merged. */
export function checkSettings(workspace: Workspace, path: string): void {
  const parse = path === SETTINGS_FILE ? parseSettings : parseFolderSettings;
  parse(textOf(workspace.followingLinks().read(path), path), path);
}

/** The top, which is "", and then the others, which end in "/". */
export function foldersAbove(paths: readonly string[]): string[] {
  const folders = new Set([""]);
  for (const path of paths) {
    for (let end = path.indexOf("/"); end >= 0; end = path.indexOf("/", end + 1)) folders.add(path.slice(0, end + 1));
  }
  return [...folders].sort();
}

function guidanceAt({ read }: Reader, folder: string): string | undefined {
  const file = read(`${folder}REVIEW.md`);
  return isSource(file) ? file.lines.join("\n").trim() : undefined;
}

/** A file that is invalid on the base holds up every change but one that mends it, which cannot loosen it meanwhile. */
function settingsAt<Settings extends FolderSettings>(
  { read, base }: Reader,
  path: string,
  parse: (text: string | undefined, path: string) => Settings,
): Settings {
  const ruling = read(path);
  try {
    return parse(textOf(ruling, path), path);
  } catch (error) {
    if (!(error instanceof Refusal) || !base) throw error;
    const changed = base.changed(path);
    if (changed === undefined) {
      throw new Refusal(error.code, {
        problem: `On ${oneLine(base.ref)}, ${error.message}`,
        next: "Merge a change that corrects that file first: it is the only one that can pass until then.",
      });
    }
    const mended = parse(textOf(changed ?? undefined, path), path);
    const usable = usablePart(isSource(ruling) ? ruling.text : "", parse);
    return { ...usable, ...strictest([{ failOn: "HIGH", ...usable }, mended]) };
  }
}

/** To pass over a file that is no text would drop the team's policy in silence. */
function textOf(file: Read | undefined, path: string): string | undefined {
  if (file && !isSource(file)) throw badSettings(`it cannot be read as text (${file.skipped})`, path);
  return file?.text;
}

async function withReader<T>({ workspace }: Place, base: Base | undefined, use: (reader: Reader) => T) {
  const own = (path: string) => workspace.followingLinks().read(path);
  if (base?.kind !== "git") return use({ read: own });
  return await withRepository(workspace, (git) => {
    const changed = (path: string) => {
      const [before, now] = [readThroughLink(workspace, git, base.commit, path), own(path)];
      const hashOf = (file: Read | undefined) => isSource(file) ? file.hash : file?.skipped;
      return hashOf(before) === hashOf(now) ? undefined : now ?? null;
    };
    return use({
      read: (path) => readThroughLink(workspace, git, tipOf(base), path),
      base: { ref: base.ref, changed },
    });
  });
}

/** A session of an earlier release knows only its merge base. */
export function tipOf({ tip, commit }: GitBase): string {
  return tip ?? commit;
}

function readThroughLink(workspace: Workspace, git: Repository, commit: string, path: string): Read | undefined {
  const read = workspace.readAt(git, commit, path);
  if (!isSource(read) || read.describes !== "link") return read;
  const target = posix.join(posix.dirname(path), decode(git.fileAt(commit, path)!.bytes).text);
  const linked = workspace.readAt(git, commit, target);
  return !linked || (isSource(linked) && linked.describes) ? { skipped: "link" } : linked;
}
