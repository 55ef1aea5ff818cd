// What a data directory has seen of the shared record, so that no deleted or forced ref takes a finding back unnoticed.
import { Refusal } from "../../base/refusal.ts";
import type { Repository } from "../../git/repository.ts";
import type { Index } from "../../record/signed_index.ts";
import type { Services } from "../services.ts";
import type { RecordRef } from "./ref_names.ts";

/** A ref as it once was. Git keeps its commit for some weeks after it has gone. */
export interface SeenRef extends RecordRef, Pick<Index, "repository"> {
  /** Those with findings or decisions. */
  records: string[];
}

export function seenRefs({ store }: Services, git: Repository): SeenRef[] {
  return store.seenRefs.read<SeenRef[]>(git.side.commonDir) ?? [];
}

/** The gate also works with a data directory that it cannot write. */
export async function saveSeenRefs({ store }: Services, git: Repository, refs: readonly SeenRef[]): Promise<void> {
  try {
    await store.seenRefs.update(git.side.commonDir, () => refs);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}

export function lost({ store }: Services, signer: string): Refusal {
  return new Refusal("RECORD_DAMAGED", {
    problem: `It no longer has all that ${signer} had shared: it was deleted or forced back, or is not fetched.`,
    next: `Have ${signer} fetch, share and push again, and then fetch. ` +
      `To forget what it held, delete the folder "seen" in ${store.dataDir}.`,
  });
}
