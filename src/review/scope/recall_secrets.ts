// A secret that was masked in one file must be masked in every other, and in what reviewers say, even once it is removed.
// Its value is never stored, so after a restart it is found again in the files and in git.
import { posix } from "node:path";
import { memoize } from "../../base/collections.ts";
import { pacer } from "../../base/work.ts";
import { credentialLiterals } from "../../secrets/literals.ts";
import { maskKnown } from "../../secrets/mask.ts";
import type { Project } from "../open_project.ts";
import type { SessionCode } from "../session_code.ts";
import { sourceAt, tryRepository } from "./repository.ts";
import { commitOf } from "./find_base.ts";

/** So many literals of the reviewed files are looked up in the rest of the project. */
const MAX_LITERALS = 500;
/** Each in so many files, and in more while they fit. The smallest come first, as settings are small and soon masked. */
const LEAST_HOLDERS = 8;
const HOLDER_BYTES = 100_000;

/** Before any of these files is served: their secrets, and those that they repeat from elsewhere without a name. */
export async function learnSecrets(code: SessionCode, paths: readonly string[]): Promise<void> {
  const { workspace, work } = code;
  const pace = pacer(work);
  const learn = (path: string, values: readonly string[]) => values.length > 0 && code.noteSecrets(path, values);
  const literals = new Set<string>();
  for (const path of paths) {
    await pace();
    const source = code.source(path);
    if (!source) continue;
    const { secrets } = source;
    learn(path, secrets);
    if (literals.size >= MAX_LITERALS) continue;
    const named = new Set(secrets);
    for (const literal of credentialLiterals(source.text)) if (!named.has(literal)) literals.add(literal);
  }

  // A commit message or a description may repeat their values, though no reviewed file does.
  const others = new Set(secretFilesAbove(code, paths));
  if (literals.size > 0) {
    const sizeOf = memoize((path: string) => workspace.stat(path)?.size ?? 0);
    for (const holders of await code.index.holdersOf([...literals].slice(0, MAX_LITERALS), work)) {
      let bytes = 0;
      for (const [rank, holder] of holders.sort((a, b) => sizeOf(a) - sizeOf(b)).entries()) {
        bytes += sizeOf(holder);
        if (rank < LEAST_HOLDERS || bytes <= HOLDER_BYTES) others.add(holder);
      }
    }
  }
  for (const path of paths) others.delete(path);
  for (const path of others) {
    await pace();
    learn(path, workspace.secretsIn(path));
  }
}

/** Those in the folders of these files and above, where a program looks for its `.env`. No scan reads them. */
function secretFilesAbove({ workspace }: Pick<Project, "workspace">, paths: readonly string[]): string[] {
  const folders = new Set(["."]);
  for (const path of paths) {
    for (let folder = posix.dirname(path); !folders.has(folder); folder = posix.dirname(folder)) folders.add(folder);
  }
  const entries = [...folders].flatMap((folder) => workspace.list(folder) ?? []);
  return entries.filter(({ path, skipped }) => skipped === "secret-file" && !path.endsWith("/")).map(({ path }) =>
    path
  );
}

/** Outside a review, the values of the project's own `.env` are masked at the least. */
export function learnSecretsOfRoot({ workspace }: Project): void {
  for (const path of secretFilesAbove({ workspace }, [])) workspace.setup.knownSecrets.add(workspace.secretsIn(path));
}

export async function recallSecrets(code: SessionCode): Promise<void> {
  const { session, knownSecrets: known } = code;
  const isUnread = (version: string) => !known.readFrom.has(version) && known.readFrom.add(version);
  const commits = [session.head.commit, commitOf(session.base)];
  const inGit: [string, string][] = [];
  // The values of a secret file that the change removed may live on under another name.
  const removed = session.base ? session.plan.skipped.filter(({ reason }) => reason === "secret-file") : [];
  for (const { path } of removed) code.noteSecrets(path);
  for (const path of session.secretFiles) {
    if (isUnread(`${code.knownHash(path)} ${path}`)) known.add(code.workspace.secretsIn(path));
    for (const commit of commits) if (commit && isUnread(`${commit} ${path}`)) inGit.push([commit, path]);
  }
  if (inGit.length === 0) return;
  await tryRepository(code, (git) => {
    for (const [commit, path] of inGit) known.add(sourceAt(code.workspace, git, commit, path)?.secrets ?? []);
  });
}

/** For what a person says of files, outside any session. It masks the secrets that they have on disk or in HEAD. */
export async function withoutSecretsOf(project: Project, paths: readonly string[], text: string): Promise<string> {
  const { workspace } = project;
  const onDisk = [...paths, ...secretFilesAbove(project, paths)].flatMap((path) => workspace.secretsIn(path));
  const inHead = await tryRepository(project, (git) => {
    const { commit } = git.head();
    return commit ? paths.flatMap((path) => sourceAt(workspace, git, commit, path)?.secrets ?? []) : [];
  });
  return maskKnown(text, [...onDisk, ...inHead ?? []]);
}
