// Tells from sizes and times that something which was read has not changed since.
import { hasSettled, statOf } from "../base/disk.ts";

/** An edit can restore all of a stamp but its change time, so there is none where the runtime gives no such time. */
export function settledStamp({ size, mtime, ctime, ino }: Deno.FileInfo): string | undefined {
  if (!mtime || !ctime || !hasSettled(Math.max(mtime.getTime(), ctime.getTime()))) return undefined;
  return `${size}:${mtime.getTime()}:${ctime.getTime()}:${ino}`;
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
  return info ? settledStamp(info) : "missing";
}
