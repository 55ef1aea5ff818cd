import type { Issue } from "../../debate/state/issue.ts";
import type { Session } from "../../debate/state/session.ts";
import type { Checkout, CopyOf } from "../../debate/views/checkout.ts";
import type { GateView } from "../../debate/views/gate_view.ts";

/** What a report draws on besides its session. Without a part, it shows less and claims less. */
export interface Sources {
  copyOf?: CopyOf;
  checkout?: Checkout;
  gate?: GateAnswer;
}

export interface GateAnswer {
  view: GateView;
  /** The issue behind each of `view.findings`, in the same order. */
  records: readonly { issue: Issue; session: Session }[];
}
