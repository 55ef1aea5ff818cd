import { resolve } from "node:path";
import { oneLine } from "../base/text.ts";
import { jsonText } from "../base/json.ts";
import { openWorkspace } from "../review/open_project.ts";
import type { Unreadable } from "../review/session_log.ts";
import { type SessionView as View, sessionView } from "../review/stored_sessions.ts";
import { listUnchecked } from "../review/unchecked_sessions.ts";
import { type Command, type Host, usageError } from "./command.ts";
import { aligned, type Colour, paint } from "./paint.ts";

const HEADINGS = ["SESSION", "STARTED (UTC)", "RESULT", "OPEN", "MODE", "BRANCH", "COMMIT", "TARGET", "FOLDER"];
const COLOURS: Record<string, Colour> = { PASS: "green", CONDITIONAL: "yellow", FAIL: "red" };
const RESULT_COLUMN = HEADINGS.indexOf("RESULT");

export const sessions: Command = {
  summary: "List the stored reviews, newest first",
  usage: "sessions [DIR] [--json]",
  details: "With DIR, only the reviews of that folder. OPEN is the number of open findings.\n" +
    "`elenchus report ID` shows one review.",
  options: { json: { help: "Print the list as JSON" } },
  async run({ positionals, options }, host) {
    if (positionals.length > 1) throw usageError("sessions takes one folder.", "Leave it out to list every session.");
    const { services, cwd } = host;
    const root = positionals.length > 0 ? openWorkspace(services, resolve(cwd, positionals[0])).root : undefined;
    const { sessions, unreadable } = await services.sessions.history(root);
    const views: View[] = sessions.map((session) => ({ ...sessionView(session), cost: session.cost })).reverse();
    if (!root) {
      const unchecked = await listUnchecked(services);
      views.push(...unchecked.views);
      unreadable.push(...unchecked.unreadable);
    }
    host.out(options.json ? asJson(views, unreadable) : asText(views, unreadable, host));
    return 0;
  },
};

function asJson(views: readonly View[], unreadable: readonly Unreadable[]): string {
  const failures = unreadable.map(({ id, refusal }) => ({
    sessionId: id,
    error: refusal.code,
    message: refusal.message,
  }));
  return jsonText({ sessions: views, unreadable: failures });
}

function asText(views: readonly View[], unreadable: readonly Unreadable[], host: Host): string {
  const none = `No session in ${
    oneLine(host.services.store.dataDir)
  }. The verify prompt of your MCP client starts one.`;
  const failures = unreadable.map(({ id, refusal }) => oneLine(`${id} cannot be read. ${refusal.message}`));
  const lines = [...(views.length > 0 ? tableOf(views.map(rowOf), host) : []), ...failures];
  return `${lines.join("\n") || none}\n`;
}

function rowOf(view: View): string[] {
  const { sessionId, createdAt, verdict, openIssues, branch, commit, target, workspace, savedBy } = view;
  const started = createdAt.slice(0, 16).replace("T", " ");
  const result = savedBy ? "unchecked (1.3)" : verdict ?? "unfinished";
  const mode = savedBy ? "" : view.mode;
  const cells = [sessionId, started, result, String(openIssues), mode, branch, commit?.slice(0, 8), target, workspace];
  return cells.map((cell) => oneLine(cell || "-"));
}

function tableOf(body: readonly string[][], host: Host): string[] {
  const shown = (text: string, column: number) =>
    column === RESULT_COLUMN && COLOURS[text] ? paint(host, COLOURS[text], text) : text;
  return aligned([HEADINGS, ...body], shown);
}
