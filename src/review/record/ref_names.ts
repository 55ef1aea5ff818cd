// Where git keeps the shared record: a ref for each key, named by the key's id.
import { nameOf } from "../../base/relative_paths.ts";

import type { Repository } from "../../git/repository.ts";

export const OWN_REFS = "refs/elenchus/";
export const FETCHED_REFS = "refs/elenchus-remote/";

export interface RecordRef {
  name: string;
  commit: string;
  keyId: string;
}

/** The fetched ones first. They may lie in a folder for each remote. */
export function recordRefs(git: Repository): RecordRef[] {
  const refs = git.side.below([FETCHED_REFS, OWN_REFS]);
  return refs.map(({ name, id }) => ({ name, commit: id, keyId: nameOf(name) }));
}
