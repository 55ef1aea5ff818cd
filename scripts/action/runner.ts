// What the action takes from the runner: its variables, its log and the installed `elenchus`.

export function variable(name: string): string {
  const value = Deno.env.get(name);
  if (value) return value;
  throw new Error(`${name} is not set. This script is a step of action.yml.`);
}

/** Escaped as the runner asks, so that no text can begin a command of its own. */
export function annotate(level: "notice" | "warning" | "error", message: string): void {
  console.log(`::${level}::${message.replace(/[%\r\n]/g, encodeURIComponent)}`);
}

export function setOutputs(outputs: Record<string, string | number>): void {
  const lines = Object.entries(outputs).map(([name, value]) => `${name}=${value}\n`);
  Deno.writeTextFileSync(variable("GITHUB_OUTPUT"), lines.join(""), { append: true });
}

/** Each word is one argument, and no shell sees any of them. */
export async function elenchus(...args: string[]): Promise<{ success: boolean; stdout: string; stderr: string }> {
  const { success, stdout, stderr } = await new Deno.Command("elenchus", { args, env: { GITHUB_TOKEN: "" } }).output();
  return { success, stdout: new TextDecoder().decode(stdout), stderr: new TextDecoder().decode(stderr) };
}
