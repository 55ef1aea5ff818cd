// The manual's pages, and a shell in which their commands run as a user would type them.
import assert from "node:assert/strict";
import { delimiter, join } from "node:path";
import { installedBin, REPOSITORY, runProgram } from "../support/cli.ts";
import { tempDir } from "../support/files.ts";

export const PAGES = [...Deno.readDirSync(join(REPOSITORY, "docs"))]
  .map(({ name }) => `docs/${name}`).filter((path) => path.endsWith(".md")).sort();

export const needsShell = { ignore: Deno.build.os === "windows" };

export function textOf(path) {
  return Deno.readTextFileSync(join(REPOSITORY, path)).replaceAll("\r\n", "\n");
}

/** The fenced blocks of a page, in order. */
export function blocksOf(path) {
  return [...textOf(path).matchAll(/^```(\w*)\n(.*?)^```$/gms)].map(([, language, text]) => ({ language, text }));
}

/** Runs lines in `cwd`, without the user's git settings. The exit code must be `expected`. */
export function shellIn(cwd, dataDir, bin = installedBin()) {
  const env = {
    PATH: bin + delimiter + Deno.env.get("PATH"),
    ELENCHUS_DATA_DIR: dataDir,
    GIT_CONFIG_GLOBAL: join(tempDir({ config: "" }), "config"),
    GIT_CONFIG_NOSYSTEM: "1",
  };
  return async (line, expected = 0) => {
    const { code, stdout, stderr } = await runProgram(["sh", "-c", line], { cwd, env });
    assert.equal(code, expected, `${line}\n${stdout}${stderr}`);
    return stdout;
  };
}
