import { promptNamed, PROMPTS } from "../briefs/prompts.ts";
import { choose } from "./arguments.ts";
import { type Command, usageError } from "./command.ts";

const NAMES = PROMPTS.map(({ name }) => name);

export const prompt: Command = {
  name: "prompt",
  summary: "Print a prompt for this folder, for an agent that cannot list MCP prompts",
  usage: `prompt ${NAMES.join("|")} [ARGUMENT...] [--base REF]`,
  details:
    `The arguments are those of the prompt, in order.\n\n  elenchus prompt verify --base origin/main | codex exec`,
  options: { base: { value: "REF", help: "The branch to compare with (default: the repository's default branch)" } },
  run({ positionals: [name, ...values], options }, { cwd, out }) {
    if (!name) throw usageError("Name one prompt.", `Use one of: ${NAMES.join(", ")}.`);
    const chosen = promptNamed(choose(name, NAMES, "prompt"))!;
    const names = Object.keys(chosen.arguments);
    if (values.length > names.length) {
      throw usageError(`${chosen.name} takes only ${names.join(" and ")}.`, "Put quotes around one that has spaces.");
    }
    const args = Object.fromEntries(values.map((value, index) => [names[index], value]));
    const text = chosen.text({ ...args, base: options.base as string | undefined });
    out(`${text}\n\nThe project's absolute path is ${JSON.stringify(cwd)}.\n`);
    return Promise.resolve(0);
  },
};
