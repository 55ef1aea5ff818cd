import { LRUCache } from "lru-cache";
import { byteLength } from "../base/tokens.ts";
import type { Cost } from "../debate/state/session.ts";

const KEPT_SESSIONS = 200;
/** For a call that names no session, such as a start that was refused. It is charged to the next that records. */
const NO_SESSION = "";

/**
 * The calls that a server has answered and no log counts yet. A query or a refusal appends nothing, so its cost goes
 * with the session's next line.
 */
export class Costs {
  readonly #unrecorded = new LRUCache<string, Cost>({ max: KEPT_SESSIONS });

  /** Every call, once it is answered. */
  count(sessionId: string | undefined, reply: readonly string[]): void {
    this.#add(sessionId ?? NO_SESSION, 1, byteLength(reply.join("")));
  }

  /** For the line of the call that is about to give `reply`. That call is paid in advance of its `count`. */
  take(sessionId: string, reply: readonly string[]): Cost {
    const bytes = byteLength(reply.join(""));
    const cost = { calls: 1, bytes };
    for (const id of [sessionId, NO_SESSION]) {
      cost.calls += this.#unrecorded.get(id)?.calls ?? 0;
      cost.bytes += this.#unrecorded.get(id)?.bytes ?? 0;
      this.#unrecorded.delete(id);
    }
    this.#add(sessionId, -1, -bytes);
    return cost;
  }

  #add(id: string, calls: number, bytes: number): void {
    const earlier = this.#unrecorded.get(id) ?? { calls: 0, bytes: 0 };
    this.#unrecorded.set(id, { calls: earlier.calls + calls, bytes: earlier.bytes + bytes });
  }
}
