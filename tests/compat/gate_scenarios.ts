// Histories of a branch, for comparing the gate of today with that of an earlier release.
import { join } from "node:path";
import { tempDir, writeFiles } from "../support/files.ts";
import { git, gitBytes } from "../support/git.ts";
import { APP, COMPARE, finding, LOGIN, LOGOUT } from "../support/review.ts";

const MAIN = { differentialConfig: { baseRef: "main" } };
const RESUMED = { differentialConfig: { baseRef: "main", resume: true } };
const SCRIPT = { "run.sh": "exec node src/login.js --verbose\n" };
const FIXED = { "src/login.js": LOGIN.replace(`'" + name + "'"`, '?"').replace("(sql)", "(sql, [name])") };
const CRITICAL = finding({ severity: "CRITICAL" });
const LOOSE = finding({ summary: "Passwords are compared loosely", ...COMPARE });
/** Fixed, so that the commits have the ids that the sessions recorded. */
const DATES = { GIT_AUTHOR_DATE: "2026-01-01T00:00:00Z", GIT_COMMITTER_DATE: "2026-01-01T00:00:00Z" };

/**
 * A step commits `files` (`onMain`: before the branch forks), makes a `decision`, or holds a review with `options` and
 * `findings`. Its Critic upholds them, with what `ruling` adds, and accepts any fix.
 */
export const SCENARIOS = {
  "a clean branch with a new script": [{ files: { ...APP, ...SCRIPT } }, { options: MAIN }],
  "an edit after the review": [{ files: APP }, { options: MAIN }, { files: { "src/login.js": `${LOGIN}run();\n` } }],
  "a FAIL": [{ files: APP }, { options: MAIN, findings: [CRITICAL] }],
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
  "a second push, resumed": [{ files: APP }, { options: RESUMED }, { files: SCRIPT }, { options: RESUMED }],
  "a fix that the Critic checked": [
    { files: APP },
    { options: RESUMED, findings: [CRITICAL] },
    { files: FIXED },
    { options: RESUMED },
  ],
  "a fix that was taken back": [
    { files: APP },
    { options: RESUMED, findings: [CRITICAL] },
    { files: FIXED },
    { options: RESUMED },
    { files: APP },
  ],
  "a finding that the Critic refuted": [
    { files: APP },
    { options: RESUMED, findings: [CRITICAL], ruling: { verdict: "INVALID", ...LOGOUT } },
  ],
  "a finding that the Critic lowered": [
    { files: APP },
    { options: RESUMED, findings: [CRITICAL], ruling: { severity: "LOW", ...LOGOUT } },
  ],
  "a pre-existing flaw": [
    { files: APP, onMain: true },
    { files: { "src/login.js": LOGIN.replace("return null", "return undefined") } },
    { options: RESUMED, findings: [CRITICAL], ruling: { preExisting: true } },
  ],
  "one finding accepted and one dismissed by a person": [
    { files: APP },
    { options: RESUMED, findings: [CRITICAL, LOOSE] },
    { decision: ["accept", "SEC-01", "--until", "2999-01-01"] },
    { decision: ["dismiss", "SEC-02"] },
  ],
  "a decision that a later review took in": [
    { files: APP },
    { options: RESUMED, findings: [CRITICAL] },
    { decision: ["accept", "SEC-01"] },
    { files: { "src/login.js": `// Accounts.\n${LOGIN}` } },
    { options: RESUMED },
  ],
  "a decision that was taken back": [
    { files: APP },
    { options: RESUMED, findings: [CRITICAL] },
    { decision: ["dismiss", "SEC-01"] },
    { decision: ["reopen", "SEC-01"] },
  ],
  "a binary that a person accepted": [
    { files: { ".elenchus.json": '{ "strict": true }\n' }, onMain: true },
    { files: { ...APP, "tool.bin": new Uint8Array([0, 1, 2, 0]) } },
    { options: RESUMED },
    { decision: ["accept", "tool.bin"] },
  ],
};

export const FLAG_SETS = ["", "--fail-on CRITICAL", "--fail-on LOW", "--min-mode single-pass", "--min-mode standard"]
  .flatMap((flags) => [flags, `--base main ${flags}`].map((words) => words.trim()));

/** The command for a set of flags. With no base, it judges the latest review. */
export function gateWords(flags, logs) {
  const [latest] = logs.map(({ header }) => header).sort((a, b) => b.createdAt.localeCompare(a.createdAt));
  return ["gate", "--json", ...flags.split(" ").filter(Boolean), ...(flags.includes("--base") ? [] : [latest.id])];
}

/** What `gate --json` says of the findings that stand, and of the decisions that it relies on. */
export function groundsOf({ findings, decisions }) {
  return [
    ...findings.map(({ severity, location, fingerprint, excuse }) =>
      `${severity} ${location} ${fingerprint} ${excuse ?? "blocks"}`
    ),
    ...decisions.map(({ kind, fingerprint, path, by, at, reason }) =>
      `${kind} ${fingerprint ?? path} by ${by} at ${at}: ${reason}`
    ),
  ].sort();
}

/** Makes the repository. `act` is called at each step that is no commit. */
export async function playScenario(steps, act = () => {}) {
  const dir = tempDir();
  const commit = (files) => {
    writeFiles(dir, files);
    if (files["run.sh"]) Deno.chmodSync(join(dir, "run.sh"), 0o755);
    git(dir, "add", "-A");
    gitBytes(dir, ["commit", "-q", "-m", "Change"], DATES);
  };
  git(dir, "init", "-q");
  commit({ "README.md": "Shop\n" });
  for (const { files } of steps.filter(({ onMain }) => onMain)) commit(files);
  git(dir, "switch", "-q", "-c", "feature");
  for (const step of steps.filter(({ onMain }) => !onMain)) await (step.files ? commit(step.files) : act(dir, step));
  return dir;
}
