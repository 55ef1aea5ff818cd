// A log, such as a session's events.jsonl: a header line, then a line an entry. A line exists once its line feed is written.
import { Buffer } from "node:buffer";
import { dirname } from "node:path";
import { attempt } from "../base/attempt.ts";
import { readRange } from "../base/read_range.ts";
import { Refusal } from "../base/refusal.ts";
import { withFile, writeAll, writeNewFile } from "./disk.ts";
import { CLOSING_BYTES, decodeRecord, encodeRecord, refuseIfNewer, sumAtEnd, VERSION_BYTES } from "./record.ts";

/** Where a reader stopped. Opaque to callers. */
export interface LogPosition {
  offset: number;
  lines: number;
  sum: string;
  modifiedAt: number;
}

export interface LogSlice {
  entries: unknown[];
  position: LogPosition;
  /** The entries are the whole log, so anything folded earlier must be dropped. */
  fromStart: boolean;
}

const LINE_FEED = 0x0a;
const CHUNK_BYTES = 16 * 1024;
/** Most headers are far shorter, and a list of sessions reads every one. */
const HEADER_BYTES = 512;
const START: LogPosition = { offset: 0, lines: 0, sum: "", modifiedAt: 0 };

export function createLog(path: string, header: unknown, firstEntry: unknown): void {
  const first = encodeRecord(header);
  const second = encodeRecord(firstEntry, first.sum);
  writeNewFile(path, Buffer.concat([first.bytes, second.bytes]), { durable: true });
}

export function readHeader(path: string): unknown {
  return withFile(path, { read: true }, (file) => {
    for (let length = HEADER_BYTES;; length *= 2) {
      const bytes = readRange(file, 0, length);
      const end = bytes.indexOf(LINE_FEED) + 1;
      if (end === 0 && bytes.length === length) continue;
      const record = decodeRecord(path, bytes.subarray(0, end || bytes.length));
      if (!record) throw damaged(path, "line 1");
      return record.data;
    }
  });
}

export function readLog(path: string, after?: LogPosition): LogSlice {
  const read = () => withFile(path, { read: true }, (file) => readEntries(path, file, after));
  try {
    return read();
  } catch {
    // Readers take no lock, so one may see a torn line half replaced by the next. Real damage is there twice.
    return read();
  }
}

/** Refuses a log that a newer version began or continued. Reads only its two ends. */
export function checkVersion(path: string): void {
  withFile(path, { read: true }, (file) => endOfLastLine(path, file));
}

/** Cuts a torn last line, appends one and syncs it. The caller holds the log's lock. */
export function appendToLog(path: string, entry: unknown): void {
  withFile(path, { read: true, write: true }, (file) => {
    const end = endOfLastLine(path, file);
    const previousSum = sumBefore(file, end);
    if (!previousSum) throw damaged(path, "its last line");
    const { bytes } = encodeRecord(entry, previousSum);
    try {
      if (file.statSync().size > end) file.truncateSync(end);
      file.seekSync(end, Deno.SeekMode.Start);
      writeAll(file, bytes);
      file.syncSync();
    } catch (error) {
      attempt(() => file.truncateSync(end));
      throw error;
    }
  });
}

function readEntries(path: string, file: Deno.FsFile, after?: LogPosition): LogSlice {
  const { size, mtime } = file.statSync();
  const modifiedAt = mtime?.getTime() ?? 0;
  // A log that changed without growing was edited in place, so all of it is checked again.
  const resumes = after !== undefined && (size > after.offset || modifiedAt === after.modifiedAt) &&
    sumBefore(file, after.offset) === after.sum;
  const position = { ...(resumes ? after : START), modifiedAt };

  const entries: unknown[] = [];
  let rest = readRange(file, position.offset, size);
  for (let length; (length = rest.indexOf(LINE_FEED) + 1) > 0; rest = rest.subarray(length)) {
    const record = decodeRecord(path, rest.subarray(0, length), position.sum);
    if (!record) throw damaged(path, `line ${position.lines + 1}`);
    if (position.lines > 0) entries.push(record.data);
    position.offset += length;
    position.lines++;
    position.sum = record.sum;
  }
  refuseIfNewer(path, rest);
  // A log is born with two lines, so fewer is a loss and not a torn write.
  if (position.lines < 2) throw damaged(path, `line ${position.lines + 1}`);
  return { entries, position, fromStart: !resumes };
}

/** The offset after the last whole line, once the first, last and torn lines are known to be of our version. */
function endOfLastLine(path: string, file: Deno.FsFile): number {
  const end = lineStartBefore(file, file.statSync().size);
  for (const start of [0, lineStartBefore(file, end - 1), end]) {
    refuseIfNewer(path, readRange(file, start, start + VERSION_BYTES));
  }
  return end;
}

function lineStartBefore(file: Deno.FsFile, offset: number): number {
  for (let end = offset; end > 0; end -= CHUNK_BYTES) {
    const start = Math.max(0, end - CHUNK_BYTES);
    const index = readRange(file, start, end).lastIndexOf(LINE_FEED);
    if (index >= 0) return start + index + 1;
  }
  return 0;
}

function sumBefore(file: Deno.FsFile, offset: number): string | undefined {
  return sumAtEnd(readRange(file, Math.max(0, offset - CLOSING_BYTES), offset));
}

function damaged(path: string, where: string): Refusal {
  return new Refusal("SESSION_DAMAGED", {
    problem: `The session's log, ${path}, is damaged at ${where}. No other session is affected.`,
    next: `Restore the file from a backup, or delete ${dirname(path)} and call elenchus_start_session.`,
    details: { damagedAt: where },
  });
}
