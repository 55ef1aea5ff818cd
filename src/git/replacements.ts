// Replace refs and grafts make git show another history than the one that is pushed and merged.
import { join } from "node:path";
import { Refusal } from "../base/refusal.ts";
import { isOn, type Layout } from "./config/layout.ts";
import { linesAt } from "./io/files.ts";
import { Refs } from "./refs/refs.ts";

/** A check that refuses an object which git would read otherwise. One that no answer rests on does no harm. */
export function refuserOfReplaced(layout: Layout): (id: string) => void {
  const { commonDir, env } = layout;
  const folder = env.replaceRefs ?? "refs/replace/";
  const heedsRefs = !env.ignoresReplacements && isOn(layout, "core.useReplaceRefs", true);
  const replaceRefs = new Set(heedsRefs ? new Refs(layout).namesBelow(folder) : []);
  const grafted = new Set(linesAt(join(commonDir, "info", "grafts")).map((line) => line.split(/\s/, 1)[0]));
  const ignoreRefs = "`git config core.useReplaceRefs false`";
  return (id) => {
    if (grafted.has(id)) {
      throw new Refusal("GIT_UNSUPPORTED", {
        problem: `The file info/grafts gives commit ${id} other parents than it is pushed with.`,
        next: `Run \`git replace --convert-graft-file\` and ${ignoreRefs}, then repeat the call.`,
      });
    }
    if (replaceRefs.has(folder + id) && new Refs(layout).follow(folder + id).id) {
      throw new Refusal("GIT_UNSUPPORTED", {
        problem: `The replace ref ${folder}${id} makes git show something else than is pushed.`,
        next: `Run \`git replace -d ${id}\`, or ${ignoreRefs} to keep it unused, then repeat the call.`,
      });
    }
  };
}
