// Which files can be in one build. No platform is chosen: a portable file depends on each platform's twin.
import { canHold } from "../shared/build_logic.ts";
import { nameOf } from "../../base/relative_paths.ts";

const UNIXES = "aix android darwin dragonfly freebsd hurd illumos ios linux netbsd openbsd solaris".split(" ");
const SYSTEMS = [...UNIXES, ..."js nacl plan9 wasip1 windows zos".split(" ")];
const PROCESSORS = [
  ..."386 amd64 amd64p32 arm armbe arm64 arm64be loong64 mips mipsle mips64 mips64le mips64p32 mips64p32le".split(" "),
  ..."ppc ppc64 ppc64le riscv riscv64 s390 s390x sparc sparc64 wasm".split(" "),
];
const SYSTEMS_OF_TAG = {
  unix: UNIXES,
  linux: ["linux", "android"],
  darwin: ["darwin", "ios"],
  solaris: ["solaris", "illumos"],
};

/** A set of platforms, with one bit for each pair of a system and a processor. */
type Platforms = bigint;

const EVERYWHERE = platformsOf(SYSTEMS, PROCESSORS);
const PLATFORMS_OF_TAG: ReadonlyMap<string, Platforms> = new Map([
  ...SYSTEMS.map((system) => [system, platformsOf([system], PROCESSORS)] as const),
  ...PROCESSORS.map((processor) => [processor, platformsOf(SYSTEMS, [processor])] as const),
  ...Object.entries(SYSTEMS_OF_TAG).map(([tag, systems]) => [tag, platformsOf(systems, PROCESSORS)] as const),
]);

const TOKEN = /[\w.]+|&&|\|\||[!()]/g;
const MAX_CUSTOM_TAGS = 6;

function platformsOf(systems: readonly string[], processors: readonly string[]): Platforms {
  const row = processors.reduce((bits, processor) => bits | 1n << BigInt(PROCESSORS.indexOf(processor)), 0n);
  return systems.reduce((bits, system) => bits | row << BigInt(SYSTEMS.indexOf(system) * PROCESSORS.length), 0n);
}

/** The constraint in the text before the package clause, with old `// +build` lines put in today's syntax. */
export function constraintIn(header: string): string | undefined {
  const modern = /^\/\/go:build (.*)/m.exec(header)?.[1];
  const oldLines = Array.from(header.matchAll(/^\/\/ ?\+build (.*)/gm), ([, terms]) => terms.trim().split(/\s+/));
  const expression = modern ?? oldLines.map((terms) => `(${terms.join("||").replaceAll(",", "&&")})`).join("&&");
  return expression.match(TOKEN)?.join("");
}

/** A file's whole constraint: the one written in it, and what its name implies, as in `poll_linux_arm.go`. */
export function constraintOf(path: string, written: string | undefined): string {
  const name = nameOf(path);
  const words = name.split(".")[0].replace(/_test$/, "").split("_").slice(1);
  const terms = written ? [`(${written})`] : [];
  if (PROCESSORS.includes(words.at(-1) ?? "")) terms.push(words.pop()!);
  if (SYSTEMS.includes(words.at(-1) ?? "")) terms.push(words.pop()!);
  if (/^[_.]/.test(name)) terms.push("ignore");
  return terms.join("&&");
}

/** Whether some build has both files. By convention no build sets `ignore`, unless `user` itself asks for it. */
export function buildTogether(user: string, used: string): boolean {
  if (used === "" || used === user) return true;
  const tokens = (user ? `${user}&&${used}` : used).match(TOKEN)!;
  const neverSet = /\bignore\b/.test(user) ? undefined : "ignore";
  const platformsWith = (tag: string) => tag === neverSet ? 0n : PLATFORMS_OF_TAG.get(tag);
  return canHold(tokens, EVERYWHERE, platformsWith, MAX_CUSTOM_TAGS);
}
