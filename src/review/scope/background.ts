// What the repository says about the code under review: commit messages, and rules by folder.
import { ignoreRefusal } from "../../base/refusal.ts";
import { visible } from "../../base/text.ts";
import type { Background } from "../../briefs/terms.ts";
import { gitBaseOf, type Session } from "../../debate/state/session.ts";
import { maskSecrets } from "../../secrets/mask.ts";
import type { SessionCode } from "../session_code.ts";
import { foldersAbove, guidanceOf } from "./project_terms.ts";
import { tryRepository } from "./repository.ts";

const AGENT_FILES = ["AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md"];
const MAX_MESSAGE_CHARS = 10_000;
/** Lines that name people or tools, and say nothing of the change. */
const TRAILER = /^(?:[a-z-]+-by|change-id|cc): .*\n?/gim;

export async function backgroundOf(code: SessionCode): Promise<Background> {
  if (!code.hasWorkspace) return { commitMessages: [], folderRules: [], agentFiles: [] };
  const { workspace, session, work } = code;
  const folders = foldersAbove(pathsUnderReview(session));
  const agentFiles = folders.flatMap((folder) => AGENT_FILES.map((name) => folder + name))
    .filter((path) => workspace.stat(path)?.kind === "file");
  // The top's own is among the session's terms.
  const folderRules = await guidanceOf(code, session.base, folders.slice(1)).catch(ignoreRefusal) ?? [];
  const base = gitBaseOf(session);
  const messages = base && await tryRepository(code, (git) => git.messagesSince(base.commit, work));
  return { agentFiles, folderRules, commitMessages: messages?.map((message) => shown(code, message)) ?? [] };
}

/** Against a base, only changed files count, under both their names. */
function pathsUnderReview({ plan, base }: Session): string[] {
  const files = [...plan.files.values()].filter(({ change }) => change || !base);
  return files.flatMap(({ path, change }) => [path, change?.from ?? path]);
}

function shown(code: SessionCode, message: string): string {
  const text = message.slice(0, MAX_MESSAGE_CHARS).replaceAll("\r\n", "\n").replace(TRAILER, "").replace(
    /\n\s*\n/g,
    "\n",
  );
  return visible(code.withoutSecrets(maskSecrets(text.trim())));
}
