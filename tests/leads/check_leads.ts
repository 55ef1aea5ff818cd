import assert from "node:assert/strict";
import { dedent, project } from "../support/graph.ts";

const MARK = / +<= ([a-z -]+)$/;

export async function leadsOf(path, text) {
  const leads = (await project({ [path]: text }).open().leads([path])).get(path);
  assert.ok(leads, `${path} was not analysed`);
  return leads;
}

/**
 * Expects exactly the leads that are marked `<= rule` at the ends of lines; every other line is a near miss.
 * Then turns each line into a comment, and expects none.
 */
export async function checkLeads(path, commentOut, marked) {
  const lines = dedent(marked).split("\n");
  const code = lines.map((line) => line.replace(MARK, ""));
  const expected = lines.flatMap((line, i) =>
    MARK.exec(line)?.[1].split(" ").map((rule) => `${code[i]}: ${rule}`) ?? []
  );
  const leads = await leadsOf(path, code.join("\n"));
  assert.deepEqual(leads.map(({ line, rule }) => `${code[line - 1]}: ${rule}`), expected);
  const comments = code.map((line) => line === "<?php" ? line : commentOut(line));
  assert.deepEqual(await leadsOf(path, comments.join("\n")), []);
}

export const slashes = (line) => `// ${line}`;
export const hash = (line) => `# ${line}`;
