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

/** For the `catch` of a promise whose result can be done without. A bug is still thrown. */
export function ignoreRefusal(error: unknown): undefined {
  if (error instanceof Refusal) return undefined;
  throw error;
}

/** The same for work that needs no promise. */
export function unlessRefused<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    return ignoreRefusal(error);
  }
}
