#!/usr/bin/env node
// The `elenchus` of the npm package: runs the bundle on the Deno that npm installed for this platform.

import { spawn, spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { constants } from "node:os";
import { dirname, join } from "node:path";
import process from "node:process";
import { fileURLToPath, pathToFileURL } from "node:url";

const WRAPPER = fileURLToPath(import.meta.url);
const BUNDLE = join(dirname(WRAPPER), "..", "..", "dist", "bundle");
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];

/** No file near the package or the reviewed project may configure the runtime, and it may fetch nothing. */
const RUN = ["run", "--no-config", "--no-lock", "--no-remote", "--no-npm"];
const env = {
  ...process.env,
  DENO_NO_UPDATE_CHECK: "1",
  DENO_NO_PACKAGE_JSON: "1",
  ELENCHUS_NPM_COMMAND: JSON.stringify([process.execPath, WRAPPER]),
};

function findDeno() {
  const name = `@deno/${process.platform}-${process.arch}${process.platform === "linux" ? "-glibc" : ""}`;
  try {
    const manifest = createRequire(import.meta.url).resolve(`${name}/package.json`);
    return join(dirname(manifest), process.platform === "win32" ? "deno.exe" : "deno");
  } catch {
    return fail(
      `The runtime, ${name}, is not installed.\n` +
        "Install again without --omit=optional. Deno has builds for macOS, Windows and Linux with glibc, on x64 and arm64.",
    );
  }
}

function fail(message) {
  console.error(`elenchus: ${message}`);
  process.exit(2);
}

/** Which folders a root needs depends on its git repository, and only the bundle can read one. */
function scopedFlags(deno, args) {
  const script = ["--allow-read", "--allow-env", "--no-prompt", join(BUNDLE, "launch", "print_flags.js")];
  const result = spawnSync(deno, [...RUN, ...script, ...args], { env, stdio: ["ignore", "pipe", "inherit"] });
  if (result.error) fail(`${deno} did not start: ${result.error.message}`);
  if (result.status !== 0) endLike(result.status, result.signal);
  return JSON.parse(result.stdout);
}

function endLike(code, signal) {
  if (signal) {
    process.removeAllListeners(signal);
    process.kill(process.pid, signal);
  }
  process.exit(code ?? 128 + constants.signals[signal]);
}

const deno = findDeno();
const args = process.argv.slice(2);
const { rootlessFlags, V8_FLAGS } = await import(pathToFileURL(join(BUNDLE, "launch", "rootless_flags.js")));
const flags = rootlessFlags(args, env) ?? scopedFlags(deno, args);
// The child holds the client's own pipes, so it sees stdin close even if this process is killed outright.
const child = spawn(deno, [...RUN, V8_FLAGS, ...flags, join(BUNDLE, "main.js"), ...args], {
  env,
  stdio: "inherit",
});
for (const signal of SIGNALS) process.on(signal, () => child.kill(signal));
child.on("error", (error) => fail(`${deno} did not start: ${error.message}`));
child.on("exit", endLike);
