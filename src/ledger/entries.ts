// What a review or a person adds to the ledger. Entries name content, never a branch or a place on a disk, and need no
// session to be understood. Only the types of their shapes are taken, so a command builds no schema unless it needs one.
import type * as z from "zod";
import type { DecisionNote } from "../debate/state/decision.ts";
import type { CodeMark, DECISION, FileReading, FindingEntry, REVIEW } from "./shapes.ts";

export type * from "./shapes.ts";

/** All that one session adds. */
export interface ReviewEntry extends z.infer<typeof REVIEW> {
  /** One of its `vouchers` is not trusted where it is asked about. It is never stored. */
  hasLostVoucher?: boolean;
}

/** What a review read, and how thoroughly. */
export type Reading = Omit<ReviewEntry, "findings" | "questions" | "isSealed">;

/** `anchor` is the commit by which any clone knows its repository. */
export type Decision = z.infer<typeof DECISION> & DecisionNote & { anchor?: string };
export type FindingDecision = Extract<Decision, { finding: unknown }>;
export type PathDecision = Extract<Decision, { path: string }>;
export type WaiverDecision = Extract<Decision, { waiver: string }>;

export function fileIn({ files }: Reading, path: string | undefined): FileReading | undefined {
  return path !== undefined && Object.hasOwn(files, path) ? files[path] : undefined;
}

/** Its own code, and then the grounds of its closures. */
export function marksOf({ code, closures }: FindingEntry): CodeMark[] {
  return [code, ...closures.flatMap(({ grounds }) => grounds.map((ground) => ground.code))];
}

export function newestFirst(a: Pick<Reading, "at">, b: Pick<Reading, "at">): number {
  return a.at < b.at ? 1 : a.at > b.at ? -1 : 0;
}
