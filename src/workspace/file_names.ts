// What a name alone says about a file or folder.
import { nameOf } from "../base/relative_paths.ts";
import { isBinaryName } from "../base/file_kinds.ts";
import type { SkipReason } from "../base/skip.ts";

const names = (list: string) => new Set(list.trim().split(/\s+/));

/** Only folders that tools own. One called build, dist, out, target or vendor may hold real source. */
const DEPENDENCY_FOLDERS = names(`
  node_modules bower_components jspm_packages .pnpm-store .venv site-packages __pycache__ .tox .nox .mypy_cache
  .pytest_cache .ruff_cache .gradle .terraform .next .nuxt .svelte-kit .parcel-cache .hg .svn .jj`);

const LOCKFILES = names(`
  package-lock.json npm-shrinkwrap.json yarn.lock pnpm-lock.yaml bun.lock bun.lockb deno.lock cargo.lock go.sum
  go.work.sum composer.lock gemfile.lock poetry.lock pipfile.lock pdm.lock uv.lock pixi.lock packages.lock.json
  paket.lock gradle.lockfile podfile.lock package.resolved pubspec.lock mix.lock flake.lock conan.lock
  .terraform.lock.hcl`);

const KEY_EXTENSIONS = names("vault-token pem key p8 p12 pfx ppk jks keystore kdbx keytab");
const SECRET_NAMES = names(".netrc _netrc .pgpass .htpasswd .git-credentials .pypirc .envrc .dev.vars");
const GIT_PATH = /(?:^|\/)\.git(?:\/|$)/i;
const SECRET_PATH = /(?:^|\/)(?:\.ssh\/|\.gnupg\/|\.aws\/credentials$|\.kube\/config$|\.docker\/config\.json$)/i;
const SSH_KEY = /^id_(?:rsa|dsa|ecdsa|ed25519)(?:_sk)?(?:\.(?:bak|old))?$/;
const LIKE_SSH_KEY = /^id_(?:rsa|dsa|ecdsa|ed25519)[_-][\w-]*(?:\.(?:bak|old))?$/;
const ENV_FILE = /^\.env(?:$|[._~-])|\.env$/;
/** A template of the variables, or a program such as `.env.ts` that reads them. */
const NOT_REAL_ENV =
  /(?:^|[._-])(?:example|sample|template|tmpl|tpl|dist|defaults?|schema)(?:$|[._-])|\.(?:[cm]?[jt]s|py|rb|md)$/;
const MINIFIED = /[.-]min\.(?:[cm]?js|css)$/;
const SOURCE_MAP = /\.(?:[cm]?[jt]s|css)\.map$/;

export function isDependencyFolder(name: string): boolean {
  return DEPENDENCY_FOLDERS.has(name);
}

export function isInDependencyFolder(path: string): boolean {
  return path.split("/").slice(0, -1).some(isDependencyFolder);
}

/** `id_rsa_work` is a key, and `id_rsa_gen` a script: only the content tells. */
export function isNamedLikeKey(path: string): boolean {
  return LIKE_SSH_KEY.test(lowerNameOf(path));
}

export function isInGitFolder(path: string): boolean {
  return GIT_PATH.test(path);
}

/** A secret file that holds one key, and no named values. */
export function isKeyFile(path: string): boolean {
  const name = lowerNameOf(path);
  return KEY_EXTENSIONS.has(extensionOf(name)) || SSH_KEY.test(name) || LIKE_SSH_KEY.test(name);
}

/** A file of which no value is ever served. */
export function isSecretFile(path: string): boolean {
  const name = lowerNameOf(path);
  if (SECRET_NAMES.has(name) || KEY_EXTENSIONS.has(extensionOf(name)) || SECRET_PATH.test(path)) return true;
  return SSH_KEY.test(name) || /\.tfstate(?:\.backup)?$/.test(name) ||
    (ENV_FILE.test(name) && !NOT_REAL_ENV.test(name));
}

/** The reasons that a name settles. */
export function skipReasonOfName(path: string): SkipReason | undefined {
  if (isInGitFolder(path)) return "secret-file";
  return LOCKFILES.has(lowerNameOf(path)) ? "lockfile" : undefined;
}

/** Those, and the reasons that a name only suggests. They spare a walk the reading; a review must confirm them. */
export function likelyReasonOfName(path: string): SkipReason | undefined {
  const settled = skipReasonOfName(path);
  if (settled) return settled;
  if (isSecretFile(path) || isNamedLikeKey(path)) return "secret-file";
  const name = lowerNameOf(path);
  if (isBinaryName(path)) return "binary";
  if (MINIFIED.test(name)) return "minified";
  return SOURCE_MAP.test(name) ? "generated" : undefined;
}

/** In lower case, because on Windows and macOS `.ENV` opens `.env`. */
function lowerNameOf(path: string): string {
  return nameOf(path).toLowerCase();
}

function extensionOf(name: string): string {
  const dot = name.lastIndexOf(".");
  return dot < 0 ? "" : name.slice(dot + 1);
}
