import type { Served } from "../../briefs/code_page.ts";
import type { NotServed } from "./serve_requested.ts";

/** One page. */
export interface Serving {
  files: Served[];
  text?: string;
  nextCursor?: string;
  notServed?: NotServed[];
  /** The part of the plan that it is from. */
  part?: number;
}
