import { parseSettings, type ProjectSettings, SETTINGS_FILE } from "../../workspace/settings.ts";
import type { Source } from "../../workspace/source.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Services } from "../services.ts";
import { sourceAt, withRepository } from "./repository.ts";
import { isSource } from "../review.ts";

/** `.elenchus.json` and `REVIEW.md`. Given a merge base they come from there, so a branch cannot loosen its review. */
export async function projectTermsOf(
  services: Services,
  workspace: Workspace,
  commit?: string,
): Promise<ProjectSettings & { guidance?: string }> {
  const termsFrom = (read: (path: string) => Source | undefined) => {
    const guidance = read("REVIEW.md")?.lines.join("\n").trim();
    const { encodings: _, ...terms } = parseSettings(read(SETTINGS_FILE)?.text);
    return { ...terms, guidance };
  };
  if (commit) {
    return await withRepository(
      services,
      workspace,
      (git) => termsFrom((path) => sourceAt(workspace, git, commit, path)),
    );
  }
  return termsFrom((path) => {
    const read = workspace.followingLinks().read(path);
    return isSource(read) ? read : undefined;
  });
}
