// A Windows machine with Node and nothing else: a new Wine prefix, in the Debian folder that holds Wine.
import { join } from "node:path";
import { succeed } from "../packaging/tools.ts";
import { REPOSITORY, runProgram } from "../support/cli.ts";
import { tempDir, writeFiles } from "../support/files.ts";
import { suppliesOf } from "../support/loopback.ts";

export const SUPPLIES = suppliesOf("test:windows");
export const NPM_PREFIX = "C:\\users\\Zoe Smith\\npm";
const NODE_FOLDER = "C:\\Program Files\\nodejs";
const TIME_LIMIT_MS = 300_000;

export async function startWindows() {
  const scratch = tempDir();
  for (const [from, to] of [["/proc", "proc"], ["/dev", "dev"], [scratch, "mnt"], [tempDir(), "tmp"]]) {
    await succeed(["mount", "--rbind", from, join(SUPPLIES.wine, to)]);
  }
  const environment = {
    PATH: "/usr/sbin:/usr/bin:/bin",
    HOME: "/mnt",
    LANG: "C.UTF-8",
    WINEPREFIX: "/mnt/prefix",
    WINEDEBUG: "-all",
    // Wine would offer to download these.
    WINEDLLOVERRIDES: "mscoree,mshtml=",
    WINEPATH: `${NODE_FOLDER};${NPM_PREFIX}`,
  };
  const inDebian = ["env", "-i", ...Object.entries(environment).map((pair) => pair.join("=")), "chroot", SUPPLIES.wine];
  // Wine's services outlive the command that starts them, and would hold a pipe open.
  const quietly = { stdin: "null", stdout: "null", stderr: "null" };
  const execute = (...words) =>
    new Deno.Command(inDebian[0], {
      args: [...inDebian.slice(1), ...words],
      signal: AbortSignal.timeout(TIME_LIMIT_MS),
      ...quietly,
    }).spawn().status;

  /** Where a path of drive C: is on this machine. */
  const onHost = (path) => join(scratch, "prefix/drive_c", path.slice(3).replaceAll("\\", "/"));
  async function copyIn(from, path) {
    Deno.mkdirSync(join(onHost(path), ".."), { recursive: true });
    await succeed(["cp", "-r", from, onHost(path)]);
  }

  Deno.mkdirSync(join(scratch, "prefix"));
  await execute("wineserver", "--persistent=120");
  await execute("wine", "wineboot", "--init");
  await copyIn(SUPPLIES.node, NODE_FOLDER);
  await copyIn(join(REPOSITORY, "tests/windows/bridge.mjs"), "C:\\bridge.mjs");

  return {
    onHost,
    copyIn,
    prefix: join(scratch, "prefix"),
    /** Runs a line in cmd. Under Wine, Node cannot use a Unix pipe, so its streams are files. */
    async cmd(line, { cwd = "C:\\", input = "" } = {}) {
      const batch =
        `@cd /d "${cwd}"\r\n@call ${line} < C:\\in.txt > C:\\out.txt 2> C:\\err.txt\r\n@exit %errorlevel%\r\n`;
      writeFiles(onHost("C:\\"), { "line.cmd": batch, "in.txt": input });
      const { code } = await execute("wine", "cmd", "/c", "C:\\line.cmd");
      const [stdout, stderr] = ["out", "err"].map((name) => Deno.readTextFileSync(onHost(`C:\\${name}.txt`)));
      return { code, stdout, stderr };
    },
    /** The words with which a client on this machine reaches a server that Windows' Node starts with no shell. */
    bridgeTo({ command, args }, cwd) {
      const farEnd = [...inDebian, "wine", "node", "C:\\bridge.mjs"];
      return ["node", onHost("C:\\bridge.mjs"), JSON.stringify({ farEnd, cwd }), command, ...args];
    },
    /** Ends the programs of this prefix alone. */
    stop: () => runProgram([...inDebian, "wineserver", "--kill"]),
  };
}
