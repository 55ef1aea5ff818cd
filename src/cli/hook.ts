import { attempt } from "../base/attempt.ts";
import { isRecord, type JsonObject, jsonText } from "../base/json.ts";
import { Refusal } from "../base/refusal.ts";
import { oneLine } from "../base/text.ts";
import { sendBackText } from "../briefs/send_back.ts";
import { reviewedFolder } from "../gate/reviewed_folder.ts";
import { gateFolder } from "../gate/run_gate.ts";
import { choose } from "./arguments.ts";
import { type Command, type Host, usageError } from "./command.ts";

/** How each client is told to go on. */
const ANSWERS: Record<string, (text: string) => object> = {
  "claude-code": (reason) => ({ decision: "block", reason }),
  codex: (reason) => ({ decision: "block", reason }),
  gemini: (reason) => ({ decision: "deny", reason }),
  cursor: (followup_message) => ({ followup_message }),
};

/** Clients take exit 2 as "send the agent back", which a failure that repeats would turn into a loop. */
const EXIT_UNCHECKED = 1;

export const hook: Command = {
  name: "hook",
  summary: "As a client's stop hook, send the agent back while its changes do not pass the gate",
  usage: `hook ${Object.keys(ANSWERS).join("|")} [--base REF]`,
  details:
    `It reads the client's event on stdin. It prints nothing if nothing has changed, if the gate passes, outside a
git repository, or if the agent has been sent back already. If it cannot check, it says why and exits 1.`,
  options: { base: { value: "REF", help: "The branch to compare with (default: the repository's default branch)" } },
  async run({ positionals, options }, host) {
    const clients = Object.keys(ANSWERS);
    if (positionals.length !== 1) throw usageError("Name one client.", `Use one of: ${clients.join(", ")}.`);
    const answer = ANSWERS[choose(positionals[0], clients, "client")];
    try {
      const event = readEvent(await host.readStdin());
      const text = mayBeSentBack(event) && await whyNotDone(host, event, options.base as string | undefined ?? "auto");
      if (text) host.out(jsonText(answer(text), { compact: true }));
      return 0;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code === "NOT_A_REPOSITORY") return 0;
      host.err(`${oneLine(`Elenchus did not check the changes. ${error.message} ${error.next}`)}\n`);
      return EXIT_UNCHECKED;
    }
  },
};

function readEvent(text: string): JsonObject {
  const event = attempt(() => JSON.parse(text.trim()));
  if (isRecord(event)) return event;
  throw usageError("Stdin holds no JSON event.", "Have the client run this command, or use `elenchus gate` yourself.");
}

/** Not a second time, and not when the user or an error has stopped it. */
function mayBeSentBack({ stop_hook_active, loop_count, status = "completed" }: JsonObject): boolean {
  return !stop_hook_active && !loop_count && status === "completed";
}

async function whyNotDone(host: Host, event: JsonObject, baseRef: string): Promise<string | undefined> {
  const named = event.cwd || (Array.isArray(event.workspace_roots) && event.workspace_roots[0]);
  const folder = await reviewedFolder(host.services, typeof named === "string" ? named : host.cwd, host.work);
  const { view } = await gateFolder(folder, { baseRef });
  const isUnchanged = view.due?.length === 0 && view.exempt.length === 0;
  if (view.exitCode === 0 || isUnchanged) return undefined;
  return sendBackText(view, { workingDir: folder.workspace.root, base: baseRef });
}
