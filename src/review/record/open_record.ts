import { attempt } from "../../base/attempt.ts";
import type { Base } from "../../debate/state/session.ts";
import { Repository } from "../../git/repository.ts";
import type { Project } from "../open_project.ts";
import { recordRefs } from "./ref_names.ts";
import { seenRefs } from "./seen_refs.ts";
import type { SharedRecord } from "./shared_record.ts";
import { trustedKeys } from "./trust.ts";

/** As the settings of `base` trust it. Undefined if the repository has none, which costs a look at its refs alone. */
export async function openSharedRecord(project: Project, base?: Base): Promise<SharedRecord | undefined> {
  const git = attempt(() => Repository.open(project.workspace.root, project.services.gitEnv));
  try {
    const refs = git ? recordRefs(git) : [];
    if (!git || refs.length + seenRefs(project.services, git).length === 0) return undefined;
    const { SharedRecord } = await import("./shared_record.ts");
    return await SharedRecord.open(project, git, refs, await trustedKeys(project, base));
  } finally {
    git?.close();
  }
}
