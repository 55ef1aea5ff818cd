// Tells from sizes and times that something which was read has not changed since.
import { statOf } from "../base/disk.ts";

/** Times are rounded by up to this much, so a younger file could change again and keep them. */
const SETTLED_MS = 2_000;

export function stampOf({ size, mtime, ctime, ino }: Deno.FileInfo): string {
  return `${size}:${mtime?.getTime() ?? 0}:${ctime?.getTime()}:${ino}`;
}

/** Whether any edit would show in the stamp. One can restore all of it but the change time, which Deno 1 lacks. */
export function isSettled({ mtime, ctime }: Deno.FileInfo): boolean {
  return !!mtime && !!ctime && Date.now() - Math.max(mtime.getTime(), ctime.getTime()) > SETTLED_MS;
}

/** The folders and files on which a result rests. A folder's times change when an entry comes, goes or is renamed. */
export class Witnesses {
  readonly #stamps = new Map<string, string | undefined>();

  /** To be called before the path is read. It need not exist. */
  note(path: string): void {
    if (!this.#stamps.has(path)) this.#stamps.set(path, stampAt(path));
  }

  areUnchanged(): boolean {
    for (const [path, stamp] of this.#stamps) if (stamp === undefined || stampAt(path) !== stamp) return false;
    return this.#stamps.size > 0;
  }
}

function stampAt(path: string): string | undefined {
  const info = statOf(path);
  if (!info) return "missing";
  return isSettled(info) ? stampOf(info) : undefined;
}
