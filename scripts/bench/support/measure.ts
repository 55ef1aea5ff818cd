// What the benchmarks share: their sizes, downloads, the bundle, and the cost of a process.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildBundle } from "../../build/bundle.ts";
import { REPOSITORY, run } from "../../build/process.ts";
import { V8_FLAGS } from "../../../src/launch/flags.ts";

const DOWNLOADS = join(tmpdir(), "elenchus-bench");
const TICKS_PER_SECOND = 100;
const SAMPLE_MS = 50;

export interface Cost {
  seconds: number;
  /** These two come from /proc, and are NaN where there is none. */
  cpuSeconds: number;
  peakMegabytes: number;
}

/** The cases to run. Those that take many minutes need --large. */
export function sizes<T>(quick: T[], large: T[]): T[] {
  return Deno.args.includes("--large") ? [...quick, ...large] : quick;
}

/** A folder that `fill` fills once, and later runs find again. */
export async function downloaded(name: string, fill: (dir: string) => Promise<unknown>): Promise<string> {
  const dir = join(DOWNLOADS, name);
  if (existsSync(dir)) return dir;
  const draft = `${dir}.part`;
  rmSync(draft, { recursive: true, force: true });
  mkdirSync(draft, { recursive: true });
  await fill(draft);
  renameSync(draft, dir);
  return dir;
}

export function npmPackage(spec: string): Promise<string> {
  return downloaded(spec, async (cwd) => {
    const archive = await run("npm", ["pack", "--silent", "--ignore-scripts", spec], { cwd });
    await run("tar", ["-xzf", archive.trim(), "--strip-components=1"], { cwd });
  });
}

/** Lays out the npm package in `dir`. Gives the command that runs its bundle, and the one that npm installs. */
export async function installIn(dir: string): Promise<{ bundle: string[]; wrapper: string[] }> {
  const bundle = join(dir, "dist", "bundle");
  await buildBundle(bundle, "run");
  const wrapper = join(dir, "src", "launch", "npm_wrapper.mjs");
  cpSync(join(REPOSITORY, "src", "launch", "npm_wrapper.mjs"), wrapper);
  cpSync(join(REPOSITORY, "package.json"), join(dir, "package.json"));
  const platform = `${process.platform}-${process.arch}${process.platform === "linux" ? "-glibc" : ""}`;
  const runtime = join(dir, "node_modules", "@deno", platform);
  mkdirSync(runtime, { recursive: true });
  Deno.writeTextFileSync(join(runtime, "package.json"), "{}");
  Deno.symlinkSync(Deno.execPath(), join(runtime, "deno"));
  const flags = ["run", "-A", "--no-config", "--no-lock", "--unstable-worker-options", V8_FLAGS];
  return { bundle: [Deno.execPath(), ...flags, join(bundle, "main.js")], wrapper: ["node", wrapper] };
}

export async function measure([program, ...args]: string[], cwd: string, exitCodes = [0]): Promise<Cost> {
  const cpuBefore = cpuSecondsOf("children");
  const start = performance.now();
  const child = spawn(program, args, { cwd, stdio: ["ignore", "ignore", "inherit"] });
  let peakMegabytes = NaN;
  const sampler = setInterval(() => {
    peakMegabytes = peakMegabytesOf(child.pid!) || peakMegabytes;
  }, SAMPLE_MS);
  const [code] = await once(child, "exit").finally(() => clearInterval(sampler));
  if (!exitCodes.includes(code)) throw new Error(`${program} ${args.join(" ")} exited with ${code}`);
  return {
    seconds: (performance.now() - start) / 1000,
    cpuSeconds: cpuSecondsOf("children") - cpuBefore,
    peakMegabytes,
  };
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

export function peakMegabytesOf(pid: number): number {
  return Number(/VmHWM:\s*(\d+)/.exec(readProc(`${pid}/status`))?.[1]) / 1024;
}

export function residentMegabytesOf(pid: number): number {
  return Number(/VmRSS:\s*(\d+)/.exec(readProc(`${pid}/status`))?.[1]) / 1024;
}

/** Of a running process, or of all our children that have ended. */
export function cpuSecondsOf(pid: number | "children"): number {
  const fields = readProc(`${pid === "children" ? "self" : pid}/stat`).split(") ").at(-1)!.split(" ");
  const [user, system] = fields.slice(pid === "children" ? 13 : 11);
  return (Number(user) + Number(system)) / TICKS_PER_SECOND;
}

function readProc(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, "utf8");
  } catch {
    return "";
  }
}
