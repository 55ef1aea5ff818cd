// The parts in which a large plan is offered.
import { takeBytes } from "../../base/short_list.ts";
import { estimateTokens } from "../../base/tokens.ts";
import type { Session } from "../../debate/state/session.ts";
import { bytesOf, isPending } from "../../plan/plan.ts";

export interface PartView {
  part: number;
  files: string[];
  /** Further files of the part, which did not fit the reply. */
  moreFiles?: number;
  estimatedTokens: number;
}

/** More than most models can hold beside the debate. */
const LARGE_TARGET_TOKENS = 150_000;

/** The lists of files take about `maxBytes` in all. */
export function partsView({ parts, plan }: Session, maxBytes: number): PartView[] | undefined {
  const allBytes = JSON.stringify(parts ?? []).length;
  return parts?.map((paths, index) => {
    const files = takeBytes(paths, allBytes <= maxBytes ? Infinity : maxBytes / parts.length);
    const bytes = bytesOf(paths.flatMap((path) => plan.files.get(path) ?? []), isPending);
    return {
      part: index + 1,
      files,
      moreFiles: paths.length - files.length || undefined,
      estimatedTokens: estimateTokens(bytes),
    };
  });
}

/** What `next` says of a plan that is too large for one reader. */
export function adviceOnSize(session: Session): string | undefined {
  const { parts, plan } = session;
  const tokens = estimateTokens(bytesOf(plan.files.values(), isPending));
  const ways: string[] = [];
  if (parts) {
    ways.push(`give each of its ${parts.length} parts to a Verifier of its own, which passes part to that call`);
  }
  if (tokens > LARGE_TARGET_TOKENS) {
    ways.push(
      `start a session for each folder${
        largestFolders(session)
      }, or one with pipelineConfig to read only the risky code`,
    );
  }
  if (ways.length === 0) return undefined;
  return `Call elenchus_get_context to read all of it, about ${tokens} tokens; if that is more than you can hold, ${
    ways.join("; or ")
  }.`;
}

function largestFolders({ plan, target }: Session): string {
  const depth = target === "." ? 0 : target.split("/").length;
  const nested = [...plan.files.values()].filter(({ path }) => path.split("/").length > depth + 1);
  const folders = [...Map.groupBy(nested, ({ path }) => path.split("/").slice(0, depth + 1).join("/"))]
    .sort(([, a], [, b]) => bytesOf(b, isPending) - bytesOf(a, isPending))
    .slice(0, 4).map(([folder]) => folder);
  return folders.length > 0 ? ` (such as ${folders.join(", ")})` : "";
}
