/** Where a value without quotes is a literal: nowhere in code, always in configuration and shell, perhaps in prose. */
export type Dialect = "code" | "config" | "shell" | "prose";

const CONFIG_PATH =
  /(?:\.(?:ya?ml|ini|cfg|cnf|conf|config|properties|env|(?:ba|z|k)?sh|bat|cmd|service|mk)|(?:^|\/)(?:\.env[^/]*|\.\w+rc|[^/.]+|dockerfile\.\w+))$|\.(?:ya?ml|ini|conf|properties|env)\.\w+$/i;
const SHELL_PATH = /\.(?:ba|z|k)?sh$|(?:^|\/)(?:docker|make)file(?:\.\w+)?$/i;
const PROSE_PATH = /\.(?:md|mdx|markdown|txt|rst|adoc|log|http|diff|patch)$/i;

export function dialectOf(text: string, path: string | undefined): Dialect {
  if (path === undefined || PROSE_PATH.test(path)) return "prose";
  const isProgram = /^#!.{0,80}(?:python|node|deno|ruby|perl|php)/.test(text) ||
    /(?:rake|gem|vagrant|jenkins)file$/i.test(path);
  if (!CONFIG_PATH.test(path) || isProgram) return "code";
  return SHELL_PATH.test(path) || text.startsWith("#!") ? "shell" : "config";
}
