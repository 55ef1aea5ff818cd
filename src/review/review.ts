import { Refusal } from "../base/refusal.ts";
import { Draft } from "../debate/state/draft.ts";
import type { Session } from "../debate/state/session.ts";
import type { Call } from "./call.ts";
import type { Services } from "./services.ts";
import { SessionCode } from "./session_code.ts";

/** All that a command on a session may touch. Its steps take a part: the `SessionCode`, the `Draft` or the `Project`. */
export class Review extends SessionCode {
  readonly draft: Draft;
  readonly services: Services;
  readonly #afterwards: (() => Promise<unknown>)[] = [];

  constructor(readonly call: Call, session: Session) {
    const draft = new Draft(session, Date.now());
    super(call.services, call.work, draft);
    this.draft = draft;
    this.services = call.services;
  }

  /** Work for after the call is in the log. It must be safe to lose. */
  afterwards(action: () => Promise<unknown>): void {
    this.#afterwards.push(action);
  }

  async finish(): Promise<void> {
    for (const action of this.#afterwards) {
      await action().catch((error) => {
        if (!(error instanceof Refusal)) throw error;
        console.error(`${error.message} ${error.next}`);
      });
    }
  }
}
