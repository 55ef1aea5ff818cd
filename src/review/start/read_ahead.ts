// Keeps the parser busy while this thread compares the work tree and reads the project's words. It only fills caches.
import { isWithin } from "../../base/is_within.ts";
import type { Work } from "../../base/work.ts";
import type { CodeIndex } from "../../code/code_index.ts";
import { languageOf } from "../../languages/table.ts";
import { skipReasonOf } from "../../workspace/source.ts";
import { textChangeOf } from "../context/changed_file.ts";
import type { Project } from "../open_project.ts";
import { hunksFrom } from "../scope/changed_lines.ts";
import { type Subject, withBase } from "../scope/scope.ts";
import { type SessionCode, textOfVersion } from "../session_code.ts";

/** A larger change keeps the parser busy anyway, and its trees would be gone before they are asked for. */
const MAX_FILES = 60;
const MAX_CHARS = 600_000;
/** A larger file is often generated or excluded, which is not known yet, and would hold up those that are wanted. */
const MAX_FORESEEN_BYTES = 100_000;

/** `work`, for which a comparison with git starts on the staged changes. Loading their grammars takes half a second. */
export function parsingAhead({ workspace, work }: Project, index: CodeIndex, target: string): Work {
  const isSmall = (path: string) => (workspace.stat(path)?.size ?? 0) <= MAX_FORESEEN_BYTES;
  const foresee = (paths: readonly string[]) => {
    const likely = paths.filter((path) => isWithin(path, target) && languageOf(path) && !skipReasonOf(path));
    if (likely.length <= MAX_FILES) index.parseAhead(likely.filter(isSmall), work);
  };
  return { ...work, foresee };
}

/** The answer for a file goes unused if planning finds layout in its hunks, or another file's secret in its text. */
export async function parseEditsAhead(code: SessionCode, subjects: readonly Subject[]): Promise<void> {
  if (code.session.base?.kind !== "git" || subjects.length > MAX_FILES) return;
  let room = MAX_CHARS;
  await withBase(code, (readBase) => {
    for (const { path, from = path } of subjects) {
      const now = languageOf(path) && code.source(path);
      if (!now) continue;
      const before = readBase(from)?.source;
      room -= (before?.text.length ?? 0) + now.text.length;
      if (room < 0) return;
      const change = textChangeOf({ before, hunks: hunksFrom(before, now) });
      code.index.editsAhead(path, textOfVersion(now), change, code.work);
    }
  });
}
