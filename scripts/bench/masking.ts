// How much of real, published code is masked. These packages handle passwords and tokens but hold no live secret,
// so every mask is an example value or a mistake. Pass --list to see each one.
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findSecrets } from "../../src/secrets/mask.ts";
import { skipReasonOf } from "../../src/workspace/source.ts";
import { Workspace } from "../../src/workspace/workspace.ts";

const PACKAGES = [
  ...["jsonwebtoken@9.0.2", "passport@0.7.0", "express-session@1.18.1", "pg@8.13.1", "mysql2@3.11.5", "mongodb@6.12.0"],
  ...[
    "nodemailer@6.9.16",
    "ssh2@1.16.0",
    "node-forge@1.3.1",
    "oidc-provider@8.6.0",
    "sequelize@6.37.5",
    "acorn@8.14.0",
  ],
  "eslint@9.17.0",
];

function run(command: string, args: string[], cwd: string): string {
  const { success, stdout, stderr } = new Deno.Command(command, { args, cwd }).outputSync();
  if (!success) throw new Error(new TextDecoder().decode(stderr));
  return new TextDecoder().decode(stdout).trim();
}

function unpacked(spec: string): string {
  const dir = join(tmpdir(), "elenchus-bench-masking", spec);
  Deno.mkdirSync(dir, { recursive: true });
  if ([...Deno.readDirSync(dir)].length === 0) {
    run("tar", ["xzf", run("npm", ["pack", "--silent", spec], dir), "--strip-components=1"], dir);
  }
  return dir;
}

console.log("| Package | Lines | Masks | Time |\n| --- | --- | --- | --- |");
for (const spec of PACKAGES) {
  const workspace = Workspace.open(unpacked(spec), { roots: [] });
  const total = { lines: 0, masks: 0, milliseconds: 0 };
  for (const path of (await workspace.walk(".")).files) {
    const source = workspace.read(path);
    if (!source || "skipped" in source || skipReasonOf(path, source)) continue;
    const started = performance.now();
    const secrets = findSecrets(source.text, path);
    total.milliseconds += performance.now() - started;
    total.lines += source.lines.length;
    total.masks += secrets.length;
    for (const { start, end } of Deno.args.includes("--list") ? secrets : []) {
      const context = [source.text.slice(Math.max(0, start - 40), start), source.text.slice(start, end)];
      console.error(path, JSON.stringify(context));
    }
  }
  console.log(`| ${spec} | ${total.lines} | ${total.masks} | ${Math.round(total.milliseconds)} ms |`);
}
