// A secret that was masked in the code must be masked in what reviewers say of it too, even once it has been removed.
// Its value is never stored, so after a restart it is found again in the files and in git.
import { maskKnown } from "../../secrets/mask.ts";
import { isSource } from "../../workspace/read_content.ts";
import type { Project } from "../open_project.ts";
import { sourceAt, tryRepository } from "./repository.ts";
import type { Review } from "../review.ts";
import { commitOf } from "./find_base.ts";

export async function recallSecrets(review: Review): Promise<void> {
  const { session, knownSecrets: known } = review;
  const isUnread = (version: string) => !known.readFrom.has(version) && known.readFrom.add(version);
  const learn = (secrets: readonly string[] = []) => secrets.forEach((secret) => known.values.add(secret));
  const commits = [session.head.commit, commitOf(session.base)];
  const inGit: [string, string][] = [];
  for (const path of session.secretFiles) {
    if (isUnread(`${review.knownHash(path)} ${path}`)) learn(review.source(path)?.secrets);
    for (const commit of commits) if (commit && isUnread(`${commit} ${path}`)) inGit.push([commit, path]);
  }
  if (inGit.length === 0) return;
  await tryRepository(review, (git) => {
    for (const [commit, path] of inGit) learn(sourceAt(review.workspace, git, commit, path)?.secrets);
  });
}

/** For what a person says of a file, outside any session. It masks the secrets that the file has on disk or in HEAD. */
export async function withoutSecretsOf(project: Project, path: string, text: string): Promise<string> {
  const onDisk = project.workspace.read(path);
  const inHead = await tryRepository(project, (git) => {
    const { commit } = git.head();
    return commit ? sourceAt(project.workspace, git, commit, path) : undefined;
  });
  return maskKnown(text, [...isSource(onDisk) ? onDisk.secrets : [], ...inHead?.secrets ?? []]);
}
