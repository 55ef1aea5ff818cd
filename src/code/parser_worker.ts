import type { Language } from "../languages/language.ts";
import { LANGUAGES } from "../languages/table.ts";
import type { Analysis, Aspect, Job, Outcome } from "./job.ts";
import { findLeads } from "./leads.ts";
import { mentionsOf } from "./mentions.ts";
import { outlineOf } from "./outline.ts";
import { type Parsed, SyntaxReader } from "./parser.ts";
import { shapeOf } from "./shape.ts";

const ANALYSERS: { [A in Aspect]: (language: Language, parsed: Parsed, job: Job) => Analysis[A] } = {
  facts: (language, parsed) => language.extract(language.query ? parsed.matches(language.query) : [], parsed),
  outline: outlineOf,
  leads: (language, parsed) => findLeads(language, parsed),
  shape: (_language, parsed) => shapeOf(parsed),
  mentions: (_language, parsed, job) => mentionsOf(parsed, job.names ?? []),
};

/** Makes this thread a parser, which answers each `Job` with one `Outcome`, in order. */
export function runParserWorker(): void {
  const thread = self as unknown as Worker;
  const reader = new SyntaxReader();
  let previous = Promise.resolve();
  thread.onmessage = ({ data }: MessageEvent<Job>) => {
    previous = previous.then(async () => thread.postMessage(await outcomeOf(data, reader)));
  };
}

async function outcomeOf(job: Job, reader: SyntaxReader): Promise<Outcome> {
  const language = LANGUAGES.find(({ id }) => id === job.language)!;
  try {
    const entries = await reader.read(
      language,
      job.text,
      (parsed) => job.aspects.map((aspect) => [aspect, ANALYSERS[aspect](language, parsed, job)]),
    );
    return { analysis: Object.fromEntries(entries) };
  } catch (error) {
    return { failure: `the parser failed: ${error instanceof Error ? error.message : error}`, spent: true };
  }
}
