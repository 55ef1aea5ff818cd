import type { Citation } from "../state/citation.ts";
import type { Category, Role, Ruling, Severity } from "../state/issue.ts";

/** A citation that held. */
export interface Found {
  citation: Citation;
  /** Tells the cited code from identical lines elsewhere in its file, without line numbers. */
  anchor: string;
  relocatedFrom?: string;
}

/** A citation that did not, with what the file really says. */
export interface NotFound {
  reason: string;
  linesAtLocation?: string;
  closestMatch?: string;
}

/** Anything that may cite code. The caller checks the quote against the file, so that the rules need no I/O. */
export interface Cites {
  location?: string;
  evidence?: string;
  checked?: Found | NotFound;
}

export interface Claim extends Cites {
  id?: string;
  category: Category;
  severity: Severity;
  summary: string;
  description?: string;
  why?: string;
  repro?: string;
}

export interface VerdictItem extends Cites {
  issueId: string;
  verdict?: Ruling;
  reason?: string;
  severity?: Severity;
  preExisting?: boolean;
  duplicateOf?: string;
  /** What a part leaves out, it takes from the whole. */
  splitInto?: Partial<Claim>[];
}

export interface ResponseItem extends Cites {
  issueId: string;
  action: "CONCEDE" | "REBUT";
  reason?: string;
}

export interface CleanAreaItem extends Cites {
  category: Category;
  reason: string;
}

export interface EdgeCaseItem extends Cites {
  scenario: string;
  handled: boolean;
}

/** An item that did not fit its schema. It is rejected alone, and the rest of the call is kept. */
export class Malformed {
  constructor(readonly problem: string, readonly id?: string) {}
}

type Items<Item> = readonly (Item | Malformed)[];

export interface Submission {
  role: Role;
  output: string;
  independent?: boolean;
  issuesRaised?: Items<Claim>;
  issuesResolved?: Items<string>;
  verdicts?: Items<VerdictItem>;
  responses?: Items<ResponseItem>;
  cleanAreas?: Items<CleanAreaItem>;
  edgeCases?: Items<EdgeCaseItem>;
}

/** Thrown by a rule, before it records anything, to turn down one item. */
export class Rejected extends Error {
  constructor(reason: string, readonly hints: Omit<NotFound, "reason"> = {}) {
    super(reason);
  }
}

export function holds(checked: Found | NotFound | undefined): checked is Found {
  return checked !== undefined && "citation" in checked;
}

/** The item's citation, if it offers one. An offered citation that does not hold sinks the item. */
export function offeredCitation({ checked }: Cites): Found | undefined {
  if (checked === undefined || holds(checked)) return checked;
  const { reason, ...hints } = checked;
  throw new Rejected(reason, hints);
}

export function requiredCitation(item: Cites, purpose: string): Found {
  const found = offeredCitation(item);
  if (found) return found;
  throw new Rejected(`${purpose} needs a citation: add location (file:line) and evidence (the code there, verbatim).`);
}

/** Every part of the submission that may cite code. */
export function citingItems(submission: Submission): Cites[] {
  const wellFormed = <Item>(items: Items<Item> = []) => items.filter((item) => !(item instanceof Malformed)) as Item[];
  const verdicts = wellFormed(submission.verdicts);
  return [
    ...wellFormed(submission.issuesRaised),
    ...verdicts,
    ...verdicts.flatMap((verdict) => verdict.splitInto ?? []),
    ...wellFormed(submission.responses),
    ...wellFormed(submission.cleanAreas),
    ...wellFormed(submission.edgeCases),
  ];
}
