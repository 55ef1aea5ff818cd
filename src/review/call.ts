import type { ReplySize } from "../base/reply_size.ts";
import type { Work } from "../base/work.ts";
import type { Optimization } from "./optimization.ts";
import type { Services } from "./services.ts";

/** One call of a tool. */
export interface Call {
  services: Services;
  work: Work;
  optimization: Optimization;
  /** How much of the reply its client passes on. */
  size: ReplySize;
  /** Tells subscribers that a session changed. */
  changed(sessionId: string, kind: "created" | "updated"): void;
}
