import { attempt } from "../../base/attempt.ts";
import type { Base } from "../../debate/state/session.ts";
import { Repository } from "../../git/repository.ts";
import type { Project } from "../open_project.ts";
import { recordRefs } from "./ref_names.ts";
import type { SeenRef, SharedRecord } from "./shared_record.ts";
import { trustedKeys } from "./trust.ts";

/** As the settings of `base` trust it. Undefined if the repository has none, which costs a look at its refs alone. */
export async function openSharedRecord(project: Project, base?: Base): Promise<SharedRecord | undefined> {
  const git = attempt(() => Repository.open(project.workspace.root, project.services.gitEnv));
  try {
    if (!git) return undefined;
    const refs = recordRefs(git);
    const seen = project.services.store.seenRefs.read<SeenRef[]>(git.side.commonDir) ?? [];
    if (refs.length + seen.length === 0) return undefined;
    const { SharedRecord } = await import("./shared_record.ts");
    return await new SharedRecord(project, git, await trustedKeys(project, base)).load(refs, seen);
  } finally {
    git?.close();
  }
}
