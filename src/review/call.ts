import type { Work } from "../base/work.ts";
import type { Optimization } from "./optimization.ts";
import type { Services } from "./services.ts";

/** One call of a tool. */
export interface Call {
  services: Services;
  work: Work;
  optimization: Optimization;
  /** Tells subscribers that a session changed. */
  changed(sessionId: string, kind: "created" | "updated"): void;
}
