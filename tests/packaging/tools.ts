import assert from "node:assert/strict";
import { join } from "node:path";
import { REPOSITORY, runProgram } from "../support/cli.ts";
import { tempDir } from "../support/files.ts";

/** Runs a program that must succeed, by default in the repository, and returns its stdout. */
export async function succeed(command, options = {}) {
  const { code, stdout, stderr } = await runProgram(command, { cwd: REPOSITORY, ...options });
  assert.equal(code, 0, `${command.join(" ")}\n${stdout}${stderr}`);
  return stdout;
}

export function task(...args) {
  return succeed([Deno.execPath(), "task", "--quiet", ...args]);
}

/** Builds the npm package, and returns the path of its tarball. */
export async function packPackage() {
  const packed = tempDir();
  return join(packed, (await succeed(["npm", "pack", "--silent", "--pack-destination", packed])).trim());
}
