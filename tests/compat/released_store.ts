// Writes a data directory in the format `v: 1`, with no help from src, so that the pins do not follow its changes.
import { createHash } from "node:crypto";
import { join } from "node:path";
import { tempDir } from "../support/files.ts";

const hashOf = (text) => createHash("sha256").update(text).digest("hex").slice(0, 32);

/** The lines of a log whose records are these JSON texts. */
function logOf(records) {
  let sum = "";
  return records.map((json) => {
    sum = hashOf(sum + json);
    return `{"v":1,"data":${json},"sum":"${sum}"}\n`;
  }).join("");
}

/** The store that a release would have written for the checkout at `workspace`, from what it wrote for another. */
export function releasedStore({ logs, decisions }, workspace) {
  const files = {};
  const commonDir = join(workspace, ".git");
  for (const { header, entries, snapshots = {} } of logs) {
    const moved = { ...header, workspace, repository: header.repository && { ...header.repository, commonDir } };
    files[`sessions/${header.id}/events.jsonl`] = logOf([JSON.stringify(moved), ...entries]);
    for (const [hash, text] of Object.entries(snapshots)) files[`sessions/${header.id}/snapshots/${hash}`] = text;
  }
  if (decisions) {
    const key = JSON.stringify([commonDir, logs[0].header.repository.folder]);
    files[`decisions/${hashOf(key)}.jsonl`] = logOf([JSON.stringify({ key }), ...decisions]);
  }
  return { dataDir: tempDir(files) };
}
