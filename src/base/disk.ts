// Reads for which "cannot" means "absent": the runtime may deny whole parts of the disk, such as a root's parents.
import { attempt } from "./attempt.ts";
import { MAX_FILE_BYTES } from "./limits.ts";

export function realPathOf(path: string): string | undefined {
  return attempt(() => Deno.realPathSync(path));
}

/** Whether a failed read proves that nothing is at its path. */
export function isAbsence(error: unknown): boolean {
  return error instanceof Deno.errors.NotFound || (error as { code?: string }).code === "ENOTDIR";
}

export function statOf(path: string): Deno.FileInfo | undefined {
  return attempt(() => Deno.statSync(path));
}

/** The text of a regular file of ordinary size. Opening a pipe would block for ever, so the type is checked first. */
export function readSmallText(path: string): string | undefined {
  const info = statOf(path);
  if (!info?.isFile || info.size > MAX_FILE_BYTES) return undefined;
  return attempt(() => new TextDecoder().decode(Deno.readFileSync(path)));
}
