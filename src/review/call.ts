import type { ReplySize } from "../base/reply_size.ts";
import type { Work } from "../base/work.ts";
import type { Costs } from "./costs.ts";
import type { Services } from "./services.ts";

/** One call of a tool. */
export interface Call {
  services: Services;
  work: Work;
  /** How much of the reply its client passes on. */
  size: ReplySize;
  /** Absent where the work is no call of a tool. */
  costs?: Costs;
  /** Tells subscribers that a session changed. */
  changed(sessionId: string, kind: "created" | "updated"): void;
}
