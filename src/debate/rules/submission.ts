import type { Citation } from "../state/citation.ts";
import type { Role } from "../state/issue.ts";
import type { Rejection } from "../state/debate.ts";
import type { ItemOf, ROUND_LISTS } from "./round_lists.ts";

/** A citation that held. */
export interface Found {
  citation: Citation;
  /** Tells the cited code from identical lines elsewhere in its file, without line numbers. */
  anchor: string;
  relocatedFrom?: string;
  /** Of a finding that cites no code to be named by. */
  fingerprint?: string;
}

/** A citation that did not, with what the file really says. */
export interface NotFound {
  reason: string;
  linesAtLocation?: string;
  closestMatch?: string;
}

/** Anything that may cite code. */
export interface Cites {
  location?: string;
  evidence?: string;
}

/** An item whose quote has been looked for in its file, so that the rules need no I/O. Undefined if it cites nothing. */
export type Checked<Item = Cites> = Item & { checked: Found | NotFound | undefined };

/** One that the server makes itself may cite nothing. */
export type Claim = Omit<ItemOf<"issuesRaised">, keyof Cites> & Cites;

export type CheckedClaim = Checked<Claim> & {
  /** Why its `suggestedFix`, which did not fit the cited lines, is gone. */
  suggestionRejected?: string;
  /** The code at each location of `via`. */
  steps?: Citation[];
  /** Why some of those locations have none. */
  viaRejected?: string;
};

export interface VerdictItem<Part = Partial<Claim>> extends Omit<ItemOf<"verdicts">, "splitInto"> {
  /** What a part leaves out, it takes from the whole. */
  splitInto?: Part[];
}

export type CheckedVerdict = Checked<VerdictItem<Checked<Partial<Claim>>>>;

export type ResponseItem = ItemOf<"responses">;
export type CleanAreaItem = ItemOf<"cleanAreas">;
export type EdgeCaseItem = ItemOf<"edgeCases">;
export type AnswerItem = ItemOf<"answers">;

/** What a rejection says of its item, so that it can be told from the others. */
export type Labels = Pick<Rejection, "id" | "severity" | "summary" | "location">;

/** An item that did not fit its schema. It is rejected alone, and the rest of the call is kept. */
export class Malformed {
  constructor(readonly problem: string, readonly labels: Labels = {}) {}
}

export type Items<Item> = readonly (Item | Malformed)[];

type Lists = { [List in keyof typeof ROUND_LISTS]?: Items<ItemOf<List>> };

export interface Submission extends Omit<Lists, "issuesRaised" | "verdicts"> {
  role: Role;
  output: string;
  independent?: boolean;
  reader?: number;
  issuesRaised?: Items<Claim>;
  verdicts?: Items<VerdictItem>;
}

export interface CheckedSubmission extends Submission {
  issuesRaised?: Items<CheckedClaim>;
  verdicts?: Items<CheckedVerdict>;
  responses?: Items<Checked<ResponseItem>>;
  cleanAreas?: Items<Checked<CleanAreaItem>>;
  edgeCases?: Items<Checked<EdgeCaseItem>>;
  answers?: Items<Checked<AnswerItem>>;
}

/** Thrown by a rule, before it records anything, to turn down one item. */
export class Rejected extends Error {
  constructor(reason: string, readonly hints: Omit<NotFound, "reason"> = {}) {
    super(reason);
  }
}

/** Turns down a finding that is on record already, so nothing is lost with it. */
export class Repeated extends Rejected {}

export function holds(checked: Found | NotFound | undefined): checked is Found {
  return checked !== undefined && "citation" in checked;
}

/** The item's citation, if it offers one. An offered citation that does not hold sinks the item. */
export function offeredCitation({ checked }: Checked): Found | undefined {
  if (checked === undefined || holds(checked)) return checked;
  const { reason, ...hints } = checked;
  throw new Rejected(reason, hints);
}

export function requiredCitation(item: Checked, purpose: string): Found {
  const found = offeredCitation(item);
  if (found) return found;
  throw new Rejected(`${purpose} needs a citation: add location (file:line) and evidence (the code there, verbatim).`);
}

/** `subject` needs a reason, and `purpose` is what that has to say. */
export function requiredReason({ reason }: { reason?: string }, subject: string, purpose: string): string {
  if (reason?.trim()) return reason;
  throw new Rejected(`${subject} needs a reason: ${purpose}.`);
}

export function wellFormed<Item>(items: Items<Item> = []): Item[] {
  return items.filter((item): item is Item => !(item instanceof Malformed));
}
