import { Refusal } from "../base/refusal.ts";

/** Each message completes a sentence that names the ref or the record. */
export function damaged(fault: string): Refusal {
  return new Refusal("RECORD_DAMAGED", {
    problem: fault,
    next: "Have the owner of that key fetch, share and push again, which mends its ref, and then fetch. " +
      'To do without what it holds, take the key out of "trust".',
  });
}

export function tooLarge(maxBytes: number): Refusal {
  return damaged(`is larger than ${maxBytes / 2 ** 20} MB`);
}

export function tooNew(): Refusal {
  return new Refusal("RECORD_TOO_NEW", {
    problem: "was written by a newer release of Elenchus",
    next: "Upgrade Elenchus here.",
  });
}

export function lost(signer: string, dataDir: string): Refusal {
  return new Refusal("RECORD_LOST", {
    problem: `Some of what ${signer} had shared is gone: that key's ref was deleted or forced back, or is not fetched.`,
    next: "Fetch the record: in a new clone, `elenchus config git | sh` makes `git fetch` do that. " +
      `If it is still gone, have ${signer} share and push again. To forget it, delete the folder "seen" in ${dataDir}.`,
  });
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw damaged("is cut short or altered");
  }
}
