// Takes the place of a headless agent in the CI recipes. It knows only the prompt on stdin and the configuration that
// `--mcp-config` names, and finds two flaws: SQL built by hand, and a loose comparison.
import assert from "node:assert/strict";
import { withServer } from "./client.ts";
import { COMPARE, finding, SQL, startReview } from "./review.ts";

const configuration = Deno.readTextFileSync(Deno.args[Deno.args.indexOf("--mcp-config") + 1]);
const { command, args } = JSON.parse(configuration).mcpServers.elenchus;
const prompt = await new Response(Deno.stdin.readable).text();
const settingOf = (name) => JSON.parse(new RegExp(`${name} (\\{.*?\\}|".*?")`).exec(prompt)[1]);
assert.equal(Deno.env.get("GITHUB_TOKEN"), undefined);

const FLAWS = [
  finding({ severity: "CRITICAL", ...SQL }),
  finding({ summary: "Passwords are compared loosely", ...COMPARE }),
];

await withServer(async (server) => {
  const review = await startReview(server, settingOf("absolute path is"), {
    differentialConfig: settingOf("differentialConfig"),
    verificationMode: settingOf("verificationMode"),
  });
  const { text } = await review.read();
  const known = (await review.issues()).map(({ summary }) => summary);
  await review.finish(FLAWS.filter(({ evidence, summary }) => text.includes(evidence) && !known.includes(summary)));
  console.log("The scripted agent has reviewed.");
}, { command: [command, ...args], dataDir: args[args.indexOf("--data-dir") + 1] });
