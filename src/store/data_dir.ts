import { isAbsolute, join, resolve } from "node:path";
import { namedFolder } from "../base/paths.ts";
import { Refusal } from "../base/refusal.ts";

/** The absolute path of the data directory: the flag, else the first of the usual variables that is set. */
export function dataDirOf(flag: string | undefined, env: (name: string) => string | undefined): string {
  const home = env("HOME") || env("USERPROFILE");
  const chosen = flag || env("ELENCHUS_DATA_DIR");
  if (chosen) return resolve(namedFolder(chosen, home));

  // The XDG specification says to ignore a relative path.
  const shared = [env("XDG_DATA_HOME"), env("LOCALAPPDATA")].find((dir) => dir && isAbsolute(dir));
  if (shared) return join(shared, "elenchus");
  if (home) return resolve(home, ".elenchus");
  throw new Refusal("NO_DATA_DIR", {
    problem: "There is no home folder to keep sessions in.",
    next: "Pass --data-dir DIR, or set ELENCHUS_DATA_DIR.",
  });
}
