import { jsonText } from "../base/json.ts";
import { oneLine } from "../base/text.ts";
import { VERSION } from "../base/version.ts";
import { checkDataDir, checkGrammars, type Failure } from "../review/inspect/health.ts";
import { type Command, type Host, usageError } from "./command.ts";
import { aligned, paint } from "./paint.ts";
import { type Permissions, probePermissions } from "./permission_probes.ts";

interface Diagnosis {
  version: string;
  runtime: string;
  dataDir: string;
  roots: readonly string[];
  permissions: Permissions;
  /** Those that loaded and parsed a line. */
  grammars: string[];
  problems: Failure[];
}

const LABELS: Record<keyof Permissions, string> = {
  network: "Network",
  subprocess: "Subprocess",
  writeOutsideDataDir: "Write outside the data directory",
  readOutsideRoots: "Read outside the roots",
};

export const doctor: Command = {
  summary: "Check the sandbox, the data directory and every grammar",
  usage: "doctor [--json]",
  details: "Each thing is tried for real, under the permissions that the server would have with the same --root and\n" +
    "--data-dir. Exits 1 if something is wrong.",
  options: { json: { help: "Print the result as JSON" } },
  async run({ positionals, options }, host) {
    if (positionals.length > 0) {
      throw usageError("`elenchus doctor` takes no argument.", `To check a folder, write --root ${positionals[0]}.`);
    }
    const diagnosis = await diagnose(host);
    host.out(options.json ? jsonText(diagnosis) : `${describe(diagnosis, host.colour)}\n`);
    return diagnosis.problems.length > 0 ? 1 : 0;
  },
};

async function diagnose({ services, installation }: Host): Promise<Diagnosis> {
  const { roots, store: { dataDir } } = services;
  const permissions = probePermissions(dataDir, installation.command[0]);
  const grammars = await checkGrammars(services);
  return {
    version: VERSION,
    runtime: `Deno ${Deno.version.deno} on ${Deno.build.target}`,
    dataDir,
    roots,
    permissions,
    grammars: grammars.working,
    problems: [...holesIn(permissions, roots), ...checkDataDir(services), ...grammars.failures],
  };
}

function holesIn(permissions: Permissions, roots: readonly string[]): Failure[] {
  return keysOf(permissions)
    .filter((key) => permissions[key] === "allowed" && (key !== "readOutsideRoots" || roots.length > 0))
    .map((key) => ({ subject: LABELS[key], problem: "the runtime allows it" }));
}

function keysOf(permissions: Permissions): (keyof Permissions)[] {
  return Object.keys(permissions) as (keyof Permissions)[];
}

function describe(diagnosis: Diagnosis, colour: boolean): string {
  const { permissions, roots, grammars, problems } = diagnosis;
  const rows = [
    ["Data directory", diagnosis.dataDir],
    ["Roots", roots.join(", ") || "none (--root DIR makes the runtime deny other reads)"],
    ...keysOf(permissions).map((key) => [LABELS[key], permissions[key]]),
    [`Grammars (${grammars.length})`, grammars.join(", ")],
  ];
  const findings = problems.map(({ subject, problem }) => paint({ colour }, "red", oneLine(`${subject}: ${problem}`)));
  return [
    `Elenchus ${diagnosis.version}, ${diagnosis.runtime}\n`,
    ...aligned(rows.map((row) => row.map(oneLine))),
    "",
    ...(findings.length > 0 ? findings : [paint({ colour }, "green", "No problems found.")]),
  ].join("\n");
}
