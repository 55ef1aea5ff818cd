// What the repository says about the code under review: commit messages, and rules by folder.
import { visible } from "../../base/text.ts";
import type { Background } from "../../briefs/terms.ts";
import { maskSecrets } from "../../secrets/mask.ts";
import type { Source } from "../../workspace/source.ts";
import type { Review } from "../review.ts";
import { sourceAt, tryRepository } from "./repository.ts";

const AGENT_FILES = ["AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md"];
const MAX_MESSAGE_CHARS = 10_000;
/** Lines that name people or tools, and say nothing of the change. */
const TRAILER = /^(?:[a-z-]+-by|change-id|cc): .*\n?/gim;

const NONE: Background = { commitMessages: [], folderRules: [], agentFiles: [] };

export async function backgroundOf(review: Review): Promise<Background> {
  if (!review.hasWorkspace) return NONE;
  const { workspace, session: { base }, work } = review;
  const folders = foldersAbove(review);
  const agentFiles = ["", ...folders].flatMap((folder) => AGENT_FILES.map((name) => folder + name))
    .filter((path) => workspace.stat(path)?.kind === "file");
  if (base?.kind !== "git") {
    return {
      ...NONE,
      agentFiles,
      folderRules: rulesIn(folders, (path) => review.source(path)),
    };
  }

  const fromGit = await tryRepository(review, async (git) => ({
    folderRules: rulesIn(folders, (path) => sourceAt(workspace, git, base.commit, path)),
    commitMessages: (await git.messagesSince(base.commit, work)).map((message) => shown(review, message)),
  }));
  return { ...NONE, agentFiles, ...fromGit };
}

/** Each ends in "/", and the top is left out. Against a base, only changed files count, under both their names. */
function foldersAbove({ session: { plan, base } }: Review): string[] {
  const folders = new Set<string>();
  for (const { path, change } of plan.files.values()) {
    if (base && !change) continue;
    for (const name of [path, change?.from ?? ""]) {
      for (let end = name.indexOf("/"); end >= 0; end = name.indexOf("/", end + 1)) folders.add(name.slice(0, end + 1));
    }
  }
  return [...folders].sort();
}

function rulesIn(folders: readonly string[], read: (path: string) => Source | undefined): Background["folderRules"] {
  const rules: Background["folderRules"] = [];
  for (const folder of folders) {
    const path = `${folder}REVIEW.md`;
    const text = read(path)?.lines.join("\n").trim();
    if (text) rules.push({ path, text });
  }
  return rules;
}

function shown(review: Review, message: string): string {
  const text = message.slice(0, MAX_MESSAGE_CHARS).replaceAll("\r\n", "\n").replace(TRAILER, "").replace(
    /\n\s*\n/g,
    "\n",
  );
  return visible(review.withoutSecrets(maskSecrets(text.trim())));
}
