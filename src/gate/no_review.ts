import { pathWithin } from "../base/paths.ts";
import { Refusal } from "../base/refusal.ts";
import { listSome } from "../base/text.ts";
import type { Catalog } from "../review/ledger/catalog.ts";
import type { Project } from "../review/open_project.ts";

export function noReview({ services, workspace: { root } }: Project, { rows, unreadable }: Catalog): Refusal {
  const related = rows.find(({ origin: { workspace } }) =>
    (pathWithin(workspace, root) ?? pathWithin(root, workspace)) !== undefined
  );
  const damaged = unreadable.length > 0 ? ` These cannot be read: ${listSome(unreadable.map(({ id }) => id))}.` : "";
  return new Refusal("NO_REVIEW", {
    problem: `${services.store.dataDir} holds no review of ${root}.${damaged}`,
    next: related
      ? `${related.origin.workspace} has one: run the command there, or name the session ${related.id}.`
      : "Run the verify prompt in your MCP client first, or give the --data-dir that its server used. " +
        "`elenchus sessions` lists what is stored.",
  });
}
