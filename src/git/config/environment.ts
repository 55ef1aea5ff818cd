// What git would take from the environment, and from the place where it is installed.
import { dirname, join } from "node:path";
import { realPathOf, statOf } from "../../base/disk.ts";
import { MAX_GIT_VARIABLES } from "../../base/limits.ts";
import { isTrue } from "./config_syntax.ts";
import type { GitEnv } from "./location.ts";
import { PLACE_VARIABLES } from "./places.ts";

type Variable = (name: string) => string | undefined;

/** A sandbox must name each variable that may be read. */
export const GIT_VARIABLES = [
  "APPDATA",
  "GIT_ATTR_NOSYSTEM",
  "GIT_ATTR_SOURCE",
  "GIT_CONFIG_COUNT",
  "GIT_CONFIG_GLOBAL",
  "GIT_CONFIG_NOSYSTEM",
  "GIT_CONFIG_PARAMETERS",
  "GIT_CONFIG_SYSTEM",
  "GIT_INDEX_FILE",
  "GIT_NO_REPLACE_OBJECTS",
  "GIT_REFERENCE_BACKEND",
  "GIT_REPLACE_REF_BASE",
  "HOME",
  "HOMEDRIVE",
  "HOMEPATH",
  "LOCALAPPDATA",
  "PATH",
  "PROGRAMFILES",
  "USERPROFILE",
  "XDG_CONFIG_HOME",
  ...PLACE_VARIABLES,
  ...Array.from({ length: MAX_GIT_VARIABLES }, (_, n) => [`GIT_CONFIG_KEY_${n}`, `GIT_CONFIG_VALUE_${n}`]).flat(),
];

/** Apple's /usr/bin/git starts the git of the first of these, which has a file of its own below /etc/gitconfig. */
const APPLE_TOOLS = ["/Applications/Xcode.app/Contents/Developer", "/Library/Developer/CommandLineTools"];
/** Every installation has it, and a script that only stands in for git has not. */
const HELPER = "libexec/git-core/git-sh-setup";
/** How `git -c` hands a setting to a hook: `'key'='value'`, `'key'=`, or before git 2.31 `'key=value'`. */
const QUOTED = "'[^']*'(?:\\\\['!]'[^']*')*";
const PARAMETER = new RegExp(`(${QUOTED})(?:=(${QUOTED})?)?`, "g");

interface Installation {
  /** What `%(prefix)` stands for. */
  prefix?: string;
  /** The folders with a `gitconfig` and a `gitattributes`, weakest first. */
  folders: string[];
}

/** `variable` gives "" for one that is set and empty, which git tells from one that is not set. */
export function gitEnvOf(variable: Variable, os: string = Deno.build.os): GitEnv {
  const evidence: string[] = [];
  const isFile = (path: string) => {
    if (!statOf(path)?.isFile) return false;
    evidence.push(path);
    return true;
  };
  const isWindows = os === "windows";
  const { prefix, folders } = isWindows ? onWindows(variable, isFile) : onUnix(variable, isFile, os);
  const namedSystemFile = variable("GIT_CONFIG_SYSTEM");
  const systemConfig = namedSystemFile === undefined ? folders.map((dir) => join(dir, "gitconfig")) : [namedSystemFile];
  const places: Record<string, string> = {};
  for (const name of PLACE_VARIABLES) {
    const value = variable(name);
    if (value) places[name] = value;
  }
  return {
    home: variable("HOME") || (isWindows && homeShare(variable, isFile)) || variable("USERPROFILE") || undefined,
    xdgConfigHome: variable("XDG_CONFIG_HOME") || undefined,
    appData: (isWindows && variable("APPDATA")) || undefined,
    indexFile: variable("GIT_INDEX_FILE") || undefined,
    places,
    ignoresReplacements: variable("GIT_NO_REPLACE_OBJECTS") !== undefined,
    replaceRefs: variable("GIT_REPLACE_REF_BASE") || undefined,
    refStorage: variable("GIT_REFERENCE_BACKEND") || undefined,
    attributeSource: variable("GIT_ATTR_SOURCE") || undefined,
    globalConfig: variable("GIT_CONFIG_GLOBAL"),
    systemConfig: isTrue(variable("GIT_CONFIG_NOSYSTEM")) ? [] : systemConfig.filter(Boolean),
    systemAttributes: isTrue(variable("GIT_ATTR_NOSYSTEM")) ? [] : folders.map((dir) => join(dir, "gitattributes")),
    prefix,
    evidence,
    ...settingsOf(variable),
  };
}

/** The installation of the first git on the PATH. */
function onUnix(variable: Variable, isFile: (path: string) => boolean, os: string): Installation {
  for (const folder of variable("PATH")?.split(":") ?? []) {
    const command = join(folder, "git");
    if (!folder.startsWith("/") || !isFile(command)) continue;
    const prefix = dirname(dirname(realPathOf(command) ?? command));
    if (prefix === "/usr") break;
    if (prefix.startsWith("/nix/store/")) return { prefix, folders: ["/etc"] };
    // Homebrew keeps settings outside the folder of a version.
    if (isFile(join(prefix, HELPER))) return { prefix, folders: [join(prefix.split("/Cellar/")[0], "etc")] };
  }
  const tools = os === "darwin" ? APPLE_TOOLS.find((folder) => isFile(join(folder, "usr/bin/git"))) : undefined;
  if (!tools) return { prefix: "/usr", folders: ["/etc"] };
  return { prefix: join(tools, "usr"), folders: [join(tools, "usr/share/git-core"), "/etc"] };
}

/** The first git on the PATH, else the one that the installer made for all users or for this one. */
function onWindows(variable: Variable, isFile: (path: string) => boolean): Installation {
  const roots: string[] = [];
  const folders = variable("PATH")?.replaceAll('"', "").split(";") ?? [];
  const found = folders.find((folder) => folder !== "" && isFile(join(folder, "git.exe")));
  // It is in `cmd` or `bin`, in `mingw64\bin` or `usr\bin`, or among Scoop's shims.
  if (found) roots.push(join(found, ".."), join(found, "../.."), join(found, "../apps/git/current"));
  const [forAll, forOne] = [variable("PROGRAMFILES") || "C:\\Program Files", variable("LOCALAPPDATA")];
  roots.push(join(forAll, "Git"));
  if (forOne) roots.push(join(forOne, "Programs", "Git"));
  const root = roots.find((root) => isFile(join(root, "etc", "gitconfig")));
  if (!root) return { folders: [] };
  const prefixes = ["mingw64", "ucrt64", "clangarm64", "mingw32"].map((name) => join(root, name));
  return { prefix: prefixes.find((prefix) => isFile(join(prefix, "bin", "git.exe"))), folders: [join(root, "etc")] };
}

/** Git for Windows prefers the home that a company's network gives to the profile. */
function homeShare(variable: Variable, isFile: (path: string) => boolean): string | undefined {
  const [drive, path] = [variable("HOMEDRIVE"), variable("HOMEPATH")];
  if (!drive || !path) return undefined;
  const files = [".gitconfig", ".config/git/config", ".config/git/ignore", ".config/git/attributes"];
  return files.some((file) => isFile(join(drive + path, file))) ? drive + path : undefined;
}

function settingsOf(variable: Variable): Pick<GitEnv, "settings" | "unusable"> {
  const count = Number(variable("GIT_CONFIG_COUNT") ?? 0);
  if (!Number.isInteger(count) || count < 0 || count > MAX_GIT_VARIABLES) {
    return { unusable: `GIT_CONFIG_COUNT is not a number from 0 to ${MAX_GIT_VARIABLES}` };
  }
  const settings: [string, string][] = [];
  for (let n = 0; n < count; n++) {
    const key = variable(`GIT_CONFIG_KEY_${n}`);
    if (!key) return { unusable: `GIT_CONFIG_COUNT is ${count}, and GIT_CONFIG_KEY_${n} is not set` };
    // Windows cannot hold an empty variable.
    settings.push([key, variable(`GIT_CONFIG_VALUE_${n}`) ?? ""]);
  }
  for (const [whole, first, second] of variable("GIT_CONFIG_PARAMETERS")?.matchAll(PARAMETER) ?? []) {
    if (whole === first) {
      const [key, ...value] = unquoted(first).split("=");
      settings.push([key, value.length > 0 ? value.join("=") : "true"]);
    } else settings.push([unquoted(first), second ? unquoted(second) : "true"]);
  }
  return { settings };
}

function unquoted(word: string): string {
  return word.slice(1, -1).replace(/'\\(['!])'/g, "$1");
}
