// Whose records count. That is never for the branch under review to say.
import { attempt } from "../../base/attempt.ts";
import { decode } from "../../base/encoding.ts";
import { MAX_FILE_BYTES } from "../../base/limits.ts";
import { ignoreRefusal } from "../../base/refusal.ts";
import type { Base } from "../../debate/state/session.ts";
import type { Repository } from "../../git/repository.ts";
import { parseSettings, SETTINGS_FILE, type TrustedKey, usablePart } from "../../workspace/settings.ts";
import type { Project } from "../open_project.ts";
import { projectTermsOf, tipOf } from "../scope/project_terms.ts";
import { tryRepository } from "../scope/repository.ts";
import { storedKeyPair } from "./own_key.ts";

/** By the tip of `base`, or else of the default branch. The top's settings speak for every folder below it too. */
export async function listedKeys(project: Project, base?: Base): Promise<TrustedKey[]> {
  return await tryRepository(project, async (git) => {
    const ruling = base?.kind === "git" ? base : defaultBaseOf(git);
    if (!ruling) return [];
    const atTop = git.folder === "" ? [] : trustAtTop(git, tipOf(ruling));
    return [...await trustInFolder(project, ruling), ...atTop];
  }) ?? [];
}

/** The listed keys, and the own one, which counts here whatever they say. */
export async function trustedKeys(project: Project, base?: Base): Promise<TrustedKey[]> {
  const listed = await listedKeys(project, base);
  const keys = new Map<string, TrustedKey>();
  const own = storedKeyPair(project.services)?.publicKey;
  if (own) listed.push({ name: "this data directory", key: own, may: ["review", "decide"] });
  for (const entry of listed) {
    const first = keys.get(entry.key);
    keys.set(entry.key, first ? { ...first, may: [...first.may, ...entry.may] } : entry);
  }
  return [...keys.values()];
}

function defaultBaseOf(git: Repository): Base & { kind: "git" } | undefined {
  const ref = git.defaultBase();
  return ref ? attempt(() => ({ kind: "git" as const, ref, commit: git.resolve(ref) })) : undefined;
}

/** Settings that cannot be used trust nobody. Whatever goes on to apply them says what is wrong. */
async function trustInFolder(project: Project, base: Base): Promise<TrustedKey[]> {
  return (await projectTermsOf(project, base).catch(ignoreRefusal))?.trust ?? [];
}

function trustAtTop(git: Repository, commit: string): TrustedKey[] {
  const bytes = attempt(() => git.side.bytesAt(commit, SETTINGS_FILE, MAX_FILE_BYTES));
  return bytes ? usablePart(decode(bytes).text, parseSettings).trust : [];
}
