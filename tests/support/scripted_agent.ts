// Takes the place of a headless agent in the CI recipes. It knows only the prompt on stdin and the configuration that
// `--mcp-config` names, and finds two flaws: SQL built by hand, and a loose comparison. Every criterion is met,
// bar those about the docs.
import { withServer } from "./client.ts";
import { COMPARE, coverage, finding, LOGOUT, SQL, startReview } from "./review.ts";

const configuration = Deno.readTextFileSync(Deno.args[Deno.args.indexOf("--mcp-config") + 1]);
const { command, args } = JSON.parse(configuration).mcpServers.elenchus;
const prompt = await new Response(Deno.stdin.readable).text();
const settingOf = (name) => JSON.parse(new RegExp(`${name} (\\{.*?\\}|".*?")`).exec(prompt)[1]);
const asked = JSON.parse(/^\{"(criteria|description)".*/m.exec(prompt)?.[0] ?? "{}");

const FLAWS = [
  finding({ severity: "CRITICAL", ...SQL }),
  finding({ summary: "Passwords are compared loosely", ...COMPARE }),
];

await withServer(async (server) => {
  const review = await startReview(server, settingOf("absolute path is"), {
    differentialConfig: settingOf("differentialConfig"),
    verificationMode: settingOf("verificationMode"),
    requirements: undefined,
    ...asked,
  });
  const { text } = await review.read();
  const known = (await review.issues()).map(({ summary }) => summary);
  const issuesRaised = FLAWS.filter(({ evidence, summary }) => text.includes(evidence) && !known.includes(summary));
  const quote = review.quotable ?? LOGOUT;
  const answers = review.started.questions?.map(({ id, text }) =>
    /docs/.test(text) ? { id, answer: "UNMET", reason: "No page." } : { id, answer: "MET", reason: "Here.", ...quote }
  );
  if (answers) await review.verifier({ answers, issuesRaised, ...coverage(quote) });
  await review.finish(answers ? [] : issuesRaised);
  console.log("The scripted agent has reviewed.");
}, { command: [command, ...args], dataDir: args[args.indexOf("--data-dir") + 1] });
