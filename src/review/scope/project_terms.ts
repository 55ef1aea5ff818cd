import { posix } from "node:path";
import { decode } from "../../base/encoding.ts";
import type { Repository } from "../../git/repository.ts";
import { isSource, type Read } from "../../workspace/read_content.ts";
import { badSettings, parseSettings, type ProjectSettings, SETTINGS_FILE } from "../../workspace/settings.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Services } from "../services.ts";
import { withRepository } from "./repository.ts";

type ProjectTerms = ProjectSettings & { guidance?: string };

/** `.elenchus.json` and `REVIEW.md`. Given a merge base they come from there, so a branch cannot loosen its review. */
export async function projectTermsOf(services: Services, workspace: Workspace, commit?: string): Promise<ProjectTerms> {
  if (!commit) return termsFrom((path) => workspace.followingLinks().read(path));
  return await withRepository(
    services,
    workspace,
    (git) => termsFrom((path) => readThroughLink(workspace, git, commit, path)),
  );
}

function termsFrom(read: (path: string) => Read | undefined): ProjectTerms {
  const [settings, guidance] = [read(SETTINGS_FILE), read("REVIEW.md")];
  // To pass over them would drop the team's policy in silence.
  if (settings && !isSource(settings)) throw badSettings(`it cannot be read as text (${settings.skipped})`);
  const { encodings: _, ...terms } = parseSettings(settings?.text);
  return { ...terms, guidance: isSource(guidance) ? guidance.lines.join("\n").trim() : undefined };
}

function readThroughLink(workspace: Workspace, git: Repository, commit: string, path: string): Read | undefined {
  const read = workspace.readAt(git, commit, path);
  if (!isSource(read) || read.describes !== "link") return read;
  const target = posix.join(posix.dirname(path), decode(git.fileAt(commit, path)!.bytes).text);
  const linked = workspace.readAt(git, commit, target);
  return !linked || (isSource(linked) && linked.describes) ? { skipped: "link" } : linked;
}
