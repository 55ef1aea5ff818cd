// Steps that the tests of standing share.
import { finding } from "../support/review.ts";
import { Checkout } from "./checkout.ts";

export const text = (...lines) => `${lines.join("\n")}\n`;

/** A branch on which a review has confirmed a CRITICAL on `line` of `path`. */
export async function failedOn(server, start, files, path, line) {
  const repo = Checkout.of(server, files, start);
  await repo.reviewed([finding({ severity: "CRITICAL", summary: "It is unsafe", ...repo.cite(line, path) })]);
  await repo.gate(1);
  return repo;
}

export async function resolve(repo, files) {
  repo.push(files);
  const review = await repo.start();
  await review.read();
  const [{ id: issueId, fixPending }] = await review.call("get_issues", { status: "unresolved" });
  const filesModified = Object.keys(files);
  if (!fixPending) await review.call("apply_fix", { issueId, fixDescription: "Checked first.", filesModified });
  await review.finish();
  await repo.gate(0);
}

/** A review that misses the flaw does not open the gate. */
export async function assertStillFails(repo, files) {
  repo.push(files);
  await repo.reviewed();
  await repo.gate(1);
}

export const script = (...lines) =>
  text("import os", "import sys", "", "name = sys.argv[1]", ...lines, 'print("The report is ready")', "sys.exit(0)");
export const SHELL = 'os.system("report " + name)';
