// The steps of action.yml that talk to GitHub. Elenchus itself opens no connection.
import { postComments } from "./comments.ts";
import { applyDecisions, rerunReview } from "./decisions.ts";
import { readEvent } from "./event.ts";
import { annotate, setOutputs } from "./runner.ts";

async function runStep(step: string): Promise<void> {
  const event = readEvent();
  if (step === "event") return setOutputs(event.job === "review" ? event : { job: event.job });
  if (step === "rerun" && event.job === "rerun") return await rerunReview(event);
  if (step === "decide" && event.job === "review") return await applyDecisions(event.number);
  if (step === "comment" && event.job === "review") return await postComments(event);
  throw new Error(`There is no step ${step} for this event.`);
}

try {
  await runStep(Deno.args[0]);
} catch (error) {
  annotate("error", (error as Error).message);
  Deno.exit(1);
}
