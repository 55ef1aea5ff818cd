import { join, parse } from "node:path";

export type Probed = "denied" | "allowed";

export interface Permissions {
  network: Probed;
  subprocess: Probed;
  writeOutsideDataDir: Probed;
  readOutsideRoots: Probed;
}

/** Tries each forbidden thing for real, in a way that is harmless if it works. */
export function probePermissions(dataDir: string, executable: string): Permissions {
  return {
    network: probe(() => Deno.listen({ hostname: "127.0.0.1", port: 0 }).close()),
    subprocess: probe(() => new Deno.Command(executable, { args: ["--version"] }).outputSync()),
    writeOutsideDataDir: probe(() => {
      const neighbour = join(dataDir, "..", `elenchus-probe-${crypto.randomUUID()}`);
      Deno.writeTextFileSync(neighbour, "", { createNew: true });
      Deno.removeSync(neighbour);
    }),
    readOutsideRoots: probe(() => Deno.statSync(parse(dataDir).root)),
  };
}

/** Only the runtime's own refusal counts. If the system said no, the runtime had already said yes. */
function probe(action: () => unknown): Probed {
  try {
    action();
    return "allowed";
  } catch (error) {
    return (error as Error).message.startsWith("Requires ") ? "denied" : "allowed";
  }
}
