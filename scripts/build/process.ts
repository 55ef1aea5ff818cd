import { fileURLToPath } from "node:url";

export const REPOSITORY = fileURLToPath(new URL("../..", import.meta.url));

/** Where each thread starts, under `src/` and in a bundle, without the extension. */
export const THREAD_ENTRIES = ["main", "launch/confined_thread", "launch/parser_thread"];

/** Runs a program to its end and returns its stdout. A failure is thrown with what the program said. */
export async function run(program: string, args: string[], options: Deno.CommandOptions = {}): Promise<string> {
  const result = await new Deno.Command(program, { args, cwd: REPOSITORY, ...options }).output();
  const [stdout, stderr] = [result.stdout, result.stderr].map((bytes) => new TextDecoder().decode(bytes));
  if (!result.success) throw new Error(`${program} ${args.join(" ")} failed:\n${stdout}${stderr}`);
  return stdout;
}

export async function inTempDir<T>(action: (dir: string) => Promise<T>): Promise<T> {
  const dir = await Deno.realPath(await Deno.makeTempDir({ prefix: "elenchus-build-" }));
  try {
    return await action(dir);
  } finally {
    await Deno.remove(dir, { recursive: true });
  }
}
