import { attempt } from "../base/attempt.ts";
import { distinct } from "../base/collections.ts";
import { isRecord, type JsonObject, jsonText } from "../base/json.ts";
import { Refusal } from "../base/refusal.ts";
import { oneLine } from "../base/text.ts";
import { sendBackText } from "../briefs/send_back.ts";
import { reviewedFolder } from "../gate/reviewed_folder.ts";
import { gateFolder } from "../gate/run_gate.ts";
import { chooseOne } from "./arguments.ts";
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
  summary: "As a client's stop hook, send the agent back while its changes do not pass the gate",
  usage: `hook ${Object.keys(ANSWERS).join("|")} [--base REF]`,
  details:
    `It reads the client's event on stdin. It prints nothing if nothing has changed, if the gate passes, outside a
git repository, or if the agent has been sent back already. If it cannot check, it says why and exits 1.`,
  options: { base: { value: "REF", help: "The branch to compare with (default: the repository's default branch)" } },
  async run({ positionals, options }, host) {
    const answer = ANSWERS[chooseOne(positionals, Object.keys(ANSWERS), "client")];
    const texts = new Set<string>();
    const failures: Refusal[] = [];
    const noteFailure = (error: unknown) => {
      if (!(error instanceof Refusal)) throw error;
      if (error.code !== "NOT_A_REPOSITORY") failures.push(error);
      return undefined;
    };
    const event = await host.readStdin().then(readEvent).catch(noteFailure);
    for (const folder of event && mayBeSentBack(event) ? foldersOf(event, host.cwd) : []) {
      const text = await whyNotDone(host, folder, options.base as string | undefined ?? "auto").catch(noteFailure);
      if (text) texts.add(text);
    }
    for (const { message, next } of failures) {
      host.err(`${oneLine(`Elenchus did not check the changes. ${message} ${next}`)}\n`);
    }
    if (texts.size === 0) return failures.length > 0 ? EXIT_UNCHECKED : 0;
    // A client reads the answer only on exit 0, so one folder's failure must not hide what another's gate said.
    host.out(jsonText(answer([...texts].join("\n\n")), { compact: true }));
    return 0;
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

/** An editor's window may hold several projects. */
function foldersOf({ cwd, workspace_roots: roots }: JsonObject, ownFolder: string): string[] {
  const named = [cwd, roots].flat().filter((folder) => typeof folder === "string" && folder !== "") as string[];
  return named.length > 0 ? distinct(named) : [ownFolder];
}

async function whyNotDone(host: Host, named: string, baseRef: string): Promise<string | undefined> {
  const folder = await reviewedFolder(host.services, named, host.work);
  const { view } = await gateFolder(folder, { baseRef, isDiskAlone: true, listed: 0 });
  const isUnchanged = view.due?.length === 0 && view.exempt.length === 0;
  if (view.exitCode === 0 || isUnchanged) return undefined;
  return sendBackText(view, { workingDir: folder.workspace.root, base: baseRef });
}
