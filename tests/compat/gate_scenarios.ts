// Histories of a branch, for comparing the gate of today with that of an earlier release.
import { join } from "node:path";
import { tempDir, writeFiles } from "../support/files.ts";
import { git, gitBytes } from "../support/git.ts";
import { APP, COMPARE, finding, LOGIN } from "../support/review.ts";

const MAIN = { differentialConfig: { baseRef: "main" } };
const SCRIPT = { "run.sh": "exec node src/login.js --verbose\n" };
/** Fixed, so that the commits have the ids that the sessions recorded. */
const DATES = { GIT_AUTHOR_DATE: "2026-01-01T00:00:00Z", GIT_COMMITTER_DATE: "2026-01-01T00:00:00Z" };

/** A step commits `files`, or holds a review with `findings` and `options`. */
export const SCENARIOS = {
  "a clean branch with a new script": [{ files: { ...APP, ...SCRIPT } }, { options: MAIN }],
  "an edit after the review": [{ files: APP }, { options: MAIN }, { files: { "src/login.js": `${LOGIN}run();\n` } }],
  "a FAIL": [{ files: APP }, { options: MAIN, findings: [finding({ severity: "CRITICAL" })] }],
  "an overlooked finding": [
    { files: APP },
    { options: MAIN, findings: [finding(), finding({ severity: "LOW", ...COMPARE })] },
    { options: MAIN },
  ],
  "two reviews of whole folders": [
    { files: { ...APP, "lib/run.sh": SCRIPT["run.sh"] } },
    { options: { target: "lib", verificationMode: { mode: "single-pass" } } },
    { options: { target: "src" } },
  ],
};

export const FLAG_SETS = ["", "--fail-on CRITICAL", "--fail-on LOW", "--min-mode single-pass", "--min-mode standard"]
  .flatMap((flags) => [flags, `--base main ${flags}`].map((words) => words.trim()));

/** Makes the repository. `review` is called at each step that holds one. */
export async function playScenario(steps, review = () => {}) {
  const dir = tempDir();
  const commit = (files) => {
    writeFiles(dir, files);
    if (files["run.sh"]) Deno.chmodSync(join(dir, "run.sh"), 0o755);
    git(dir, "add", "-A");
    gitBytes(dir, ["commit", "-q", "-m", "Change"], DATES);
  };
  git(dir, "init", "-q");
  commit({ "README.md": "Shop\n" });
  git(dir, "switch", "-q", "-c", "feature");
  for (const step of steps) await (step.files ? commit(step.files) : review(dir, step));
  return dir;
}
