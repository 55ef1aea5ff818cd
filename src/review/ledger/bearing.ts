// Whether a change can bear on a finding of another change, told without parsing any file that it leaves alone.
import { dueUnder } from "../../ledger/change.ts";
import type { CodeMark, FindingEntry } from "../../ledger/entries.ts";
import type { Judged } from "./judged.ts";

/**
 * The index finds a finding by one word on a changed line. If the change leaves its file and its grounds alone, and
 * no changed file has its code, then the content has it exactly where the base does.
 */
export async function mayBearOn({ change, finder }: Judged, { code, closures }: FindingEntry): Promise<boolean> {
  const isChanged = ({ citation }: CodeMark) => dueUnder(change, citation.path) !== undefined;
  if (isChanged(code) || closures.some(({ grounds }) => grounds.some((ground) => isChanged(ground.code)))) return true;
  const own = code.citation.path;
  // Its definition may have come here, rewritten, from a file that is no more.
  if (!finder.content.read(own)) return true;

  const read = (path: string) => path === own ? undefined : finder.content.read(path);
  return await finder.find(code, undefined, { ...finder.content, read }) !== undefined;
}
