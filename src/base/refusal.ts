/** A problem that the caller can fix. Any other error is a bug of ours. A refusal changes nothing. */
export class Refusal extends Error {
  readonly code: string;
  /** One sentence that names the way out. */
  readonly next: string;
  /** Further keys of the reply, such as the blockers behind a refused verdict. */
  readonly details: Record<string, unknown>;

  constructor(code: string, reason: { problem: string; next: string; details?: Record<string, unknown> }) {
    super(reason.problem);
    this.name = "Refusal";
    this.code = code;
    this.next = reason.next;
    this.details = reason.details ?? {};
  }
}
