import { Refusal } from "../base/refusal.ts";
import { oneLine, plural } from "../base/text.ts";
import { oldSessions, removeSession } from "../gate/prune.ts";
import { type Command, type Host, usageError } from "./command.ts";

const MINUTE = 60_000;
const UNITS: Record<string, number> = { s: 1000, m: MINUTE, h: 60 * MINUTE, d: 1440 * MINUTE, w: 10_080 * MINUTE };
const EXAMPLE = "Write, for example, `elenchus prune --older-than 30d`. The units are s, m (minutes), h, d and w.";

export const prune: Command = {
  summary: "Delete old sessions",
  usage: "prune --older-than AGE [--dry-run] [--force]",
  details:
    "Deletes, for every folder, the sessions that have not changed for AGE. What they read and found stays in\n" +
    "the ledger, so the gate rules as before. It keeps a session that cannot be read, and those of Elenchus 1.3, and\n" +
    "says so. Decisions are never deleted.",
  options: {
    "older-than": { value: "AGE", help: "Such as 12h, 30d or 8w; a bare number is days" },
    "dry-run": { help: "Say what would be deleted, and delete nothing" },
    force: { help: "Also delete what they read and found, and what cannot be read" },
  },
  async run({ positionals, options }, host) {
    if (positionals.length > 0) throw usageError("prune takes no argument.", EXAMPLE);
    const cutoff = Date.now() - ageOf(options["older-than"]);
    const deed = options["dry-run"] ? "Would delete" : "Deleted";
    const counts = { deleted: 0, kept: 0, failed: 0 };
    const force = options.force === true;
    for (const { id, keptBecause } of await oldSessions(host.services, cutoff, force, host.work)) {
      const outcome = keptBecause ? "kept" : options["dry-run"] || await remove(id, force, host) ? "deleted" : "failed";
      counts[outcome]++;
      if (outcome === "kept") host.out(`${oneLine(`Kept ${id}: ${keptBecause}.`)}\n`);
      if (outcome === "deleted") host.out(`${oneLine(`${deed} ${id}`)}\n`);
    }
    host.out(`${deed} ${plural(counts.deleted, "session")}${counts.kept > 0 ? `, and kept ${counts.kept}` : ""}.\n`);
    return counts.failed > 0 ? 2 : 0;
  },
};

/** In milliseconds. */
function ageOf(text: unknown): number {
  if (typeof text !== "string") throw usageError("prune needs --older-than.", EXAMPLE);
  const match = /^(\d{1,9}(?:\.\d{1,9})?)([smhdw]?)$/.exec(text);
  if (!match) throw usageError(`"${text}" is not an age.`, EXAMPLE);
  return Number(match[1]) * UNITS[match[2] || "d"];
}

/** One session that cannot be deleted does not keep the others. */
async function remove(id: string, force: boolean, host: Host): Promise<boolean> {
  try {
    await removeSession(host.services, id, force, host.work);
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.code === "SESSION_NOT_FOUND") return true;
    host.err(`${oneLine(`Could not delete ${id}. ${error.message}`)}\n`);
    return false;
  }
}
