import assert from "node:assert/strict";
import { join } from "node:path";
import { PLUGIN_FILES } from "../../scripts/plugins/packages.ts";
import { GRAMMARS } from "../../src/languages/table.ts";
import { withServer } from "../support/client.ts";
import { readTree, writeFiles } from "../support/files.ts";
import { commit, git, gitRepo } from "../support/git.ts";
import { APP, FAST, finding, LOGIN, startReview } from "../support/review.ts";
import { NPM_PREFIX, startWindows, SUPPLIES } from "./wine.ts";

const PROJECT = "C:\\users\\Zoe Smith\\My Projects\\shop (new)";
const CLEAN_PROJECT = "C:\\users\\Zoe Smith\\My Projects\\clean";
const DATA_DIR = "C:\\users\\Zoe Smith\\review data";

/** As Git for Windows checks it out: LF in the commits, and CRLF on the disk. There is no Windows git to do it. */
function crlfBranch(files) {
  const dir = gitRepo({ "src/db.js": APP["src/db.js"], "read me.md": "A shop.\n" });
  git(dir, "switch", "-qc", "change");
  commit(dir, files);
  git(dir, "config", "core.autocrlf", "true");
  git(dir, "config", "core.filemode", "false");
  git(dir, "rm", "-rq", ".");
  git(dir, "reset", "-q", "--hard");
  return dir;
}

Deno.test("on Windows, under Wine", async (test) => {
  const windows = await startWindows();
  const elenchus = (line, options) =>
    windows.cmd(`elenchus ${line} --data-dir "${DATA_DIR}"`, { cwd: PROJECT, ...options });
  async function expect(code, line, options) {
    const result = await elenchus(line, options);
    assert.equal(result.code, code, result.stdout + result.stderr);
    return result.stdout + result.stderr;
  }
  const serve = (launch, use) => withServer(use, { command: windows.bridgeTo(launch, PROJECT), dataDir: DATA_DIR });

  try {
    await windows.copyIn(crlfBranch({ "src/login.js": LOGIN }), PROJECT);
    await windows.copyIn(crlfBranch({}), CLEAN_PROJECT);
    const before = readTree(windows.onHost(PROJECT));
    assert.match(before["src/login.js"], /\r\n/);

    await test.step("npm installs the package", async () => {
      await windows.copyIn(SUPPLIES.npmCache, "C:\\npm-cache");
      await windows.copyIn(SUPPLIES.tarball, "C:\\elenchus.tgz");
      const flags =
        `--offline --no-update-notifier --no-audit --no-fund --cache C:\\npm-cache --registry ${SUPPLIES.registry}`;
      const { code, stderr } = await windows.cmd(`npm install ${flags} -g --prefix "${NPM_PREFIX}" C:\\elenchus.tgz`);
      assert.equal(code, 0, stderr);
    });

    await test.step("doctor finds the sandbox shut and every grammar working", async () => {
      const { runtime, roots, permissions, grammars } = JSON.parse(await expect(0, "doctor --json --root ."));
      assert.match(runtime, /windows/);
      assert.deepEqual([roots, grammars.length], [[PROJECT], GRAMMARS.length]);
      assert.deepEqual(Object.values(permissions), ["denied", "denied", "denied", "denied"]);
    });

    await test.step("the hook checks each of Cursor's roots, as Cursor writes them", async () => {
      const workspace_roots = [CLEAN_PROJECT, PROJECT].map((root) => `/c:${root.slice(2).replaceAll("\\", "/")}`);
      const answer = await expect(0, "hook cursor", {
        cwd: "C:\\",
        input: `\ufeff${JSON.stringify({ workspace_roots })}`,
      });
      assert.ok(JSON.parse(answer).followup_message.endsWith(`${JSON.stringify(PROJECT)}.`), answer);
    });

    await test.step("a client with no shell starts the plugin's server, and reviews a path of Git Bash's", async () => {
      const files = Object.entries(PLUGIN_FILES).filter(([path, text]) =>
        path.includes("/elenchus-windows/") && /"mcpServers": \{/.test(text)
      );
      const launches = files.map(([, text]) => JSON.parse(text).mcpServers.elenchus);
      assert.equal(new Set(launches.map(({ command, args }) => [command, ...args].join())).size, 1);
      await serve(launches[0], async (server) => {
        const folder = `/c${PROJECT.slice(2).replaceAll("\\", "/")}`;
        const review = await startReview(server, folder, { ...FAST, differentialConfig: { baseRef: "main" } });
        assert.deepEqual(review.started.differential.changedFiles, [{ path: "src/login.js", status: "added" }]);
        const { json } = await review.finish([finding({ severity: "CRITICAL", location: "src\\login.js:4" })]);
        assert.equal(json.verdict, "FAIL");
      });
    });

    await test.step("the gate fails for the disk and for the commit, and the report says why", async () => {
      for (const line of ["gate --base main", "gate --base main --commit HEAD"]) {
        const { reasons } = JSON.parse(await expect(1, `${line} --json`));
        assert.deepEqual(reasons.filter(({ code }) => !["FAILED", "FINDING"].includes(code)), []);
      }
      const { comments } = JSON.parse(await expect(0, "report --base main --format github"));
      assert.deepEqual(comments.map(({ path, line }) => [path, line]), [["src/login.js", 4]]);
      assert.deepEqual(readTree(windows.onHost(PROJECT)), before);
    });

    await test.step("a portable configuration starts the installed command, and not one in the project", async () => {
      const { stdout } = await elenchus("config claude-code --portable --root .");
      writeFiles(windows.onHost(PROJECT), { "elenchus.cmd": "@exit 1\r\n" });
      await serve(JSON.parse(stdout).mcpServers.elenchus, async (server) => {
        await server.refused("start_session", { target: ".", workingDir: CLEAN_PROJECT }, "OUTSIDE_ROOTS");
      }).finally(() => writeFiles(windows.onHost(PROJECT), { "elenchus.cmd": null }));
    });

    await test.step("JSON in single quotes is refused with the way out, which works", async () => {
      assert.match(await expect(2, `call get_cache_stats '{"workingDir": "."}'`), /cmd.*pass - and pipe/);
      assert.match(await expect(0, "call get_cache_stats -", { input: "{}\r\n" }), /entries/);
    });

    await test.step("a network share is refused as one", async () => {
      // Wine takes this link for a share.
      Deno.mkdirSync(join(windows.prefix, "dosdevices/unc/server"), { recursive: true });
      Deno.symlinkSync(
        "../../../drive_c/users/Zoe Smith/My Projects",
        join(windows.prefix, "dosdevices/unc/server/code"),
      );
      writeFiles(windows.onHost("C:\\"), { "share.js": String.raw`Deno.statSync("\\\\server\\code\\clean");` });
      const deno = `"${NPM_PREFIX}\\node_modules\\elenchus\\node_modules\\@deno\\win32-x64\\deno.exe"`;
      const unaided = await windows.cmd(`${deno} run --no-prompt --allow-read share.js`);
      assert.match(unaided.stderr, /Requires all access/, JSON.stringify(unaided));
      for (const line of ["doctor --root \\\\server\\code\\clean", "graph //server/code/clean"]) {
        assert.match(await expect(2, line), /is on a network share[^]*local disk/);
      }
    });
  } finally {
    await windows.stop();
  }
});
