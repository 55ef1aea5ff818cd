import type { Language } from "../../languages/shared/language.ts";
import { LANGUAGES } from "../../languages/table.ts";
import { outlineOf } from "../syntax/outline.ts";
import { whyTooDense } from "./density.ts";
import type { Analysis, Aspect, Job, Outcome } from "./job.ts";
import { type Parsed, SyntaxReader } from "./parser.ts";

type Analyse<A extends Aspect> = (parsed: Parsed) => Analysis[A];

/** A thread loads the code for leads and shapes only if it is asked for them. */
const ANALYSERS: {
  [A in Aspect]: (language: Language, job: Job, reader: SyntaxReader) => Analyse<A> | Promise<Analyse<A>>;
} = {
  facts: (language) => language.extract,
  outline: (language) => (parsed) => outlineOf(language, parsed),
  symbols: async (language) => {
    const { symbolsOf } = await import("../syntax/structure.ts");
    return (parsed) => symbolsOf(language, parsed);
  },
  mentions: async (language, job) => {
    const { MentionReader } = await import("../syntax/mentions.ts");
    return (parsed) => {
      const reader = new MentionReader(language, parsed);
      return job.names!.map((name) => [name, reader.named(name)]);
    };
  },
  edits: async (language, job, reader) => {
    const [{ editsBetween }, { treeSide }] = await Promise.all([
      import("../syntax/edits.ts"),
      import("../syntax/tree_side.ts"),
    ]);
    const before = await reader.parse(language, job.change!.before);
    return (parsed) => editsBetween(treeSide(language, before), treeSide(language, parsed), job.change!.replacements);
  },
  leads: async (language) => (await import("./leads.ts")).leadFinder(language),
  shape: async (language, job) => {
    const { shapeOf } = await import("./shape.ts");
    return (parsed) => shapeOf(language, parsed, job.text);
  },
  syntaxErrors: async (language) => {
    const { countSyntaxErrors } = await import("./syntax_errors.ts");
    return (parsed) => countSyntaxErrors(language, parsed);
  },
  tokens: async (language, job) => {
    const { tokensOf } = await import("./shape.ts");
    return (parsed) => tokensOf(language, parsed, job.text);
  },
};

/** Makes this thread a parser, which answers each `Job` with one `Outcome`, in order. */
export function runParserWorker(pool = self as unknown as MessagePort): void {
  const reader = new SyntaxReader();
  let previous = Promise.resolve();
  pool.onmessage = ({ data }: MessageEvent<Job>) => {
    previous = previous.then(async () => pool.postMessage(await outcomeOf(data, reader)));
  };
}

async function outcomeOf(job: Job, reader: SyntaxReader): Promise<Outcome> {
  const tooDense = whyTooDense(job.text) ?? whyTooDense(job.change?.before ?? "");
  if (tooDense) return { failure: tooDense };
  const language = LANGUAGES.find(({ id }) => id === job.language)!;
  const isFactsOnly = job.aspects.join() === "facts";
  try {
    if (isFactsOnly && language.extractFromText) return { analysis: { facts: language.extractFromText(job.text) } };
    const analysers = await Promise.all(job.aspects.map((aspect) => ANALYSERS[aspect](language, job, reader)));
    const analyse = (parsed: Parsed): Partial<Analysis> =>
      Object.fromEntries(job.aspects.map((aspect, i) => [aspect, analysers[i](parsed)]));
    const head = isFactsOnly ? job.text.slice(0, language.extractsUpTo?.(job.text)) : job.text;
    // A head that parses cleanly was not cut inside a comment or a string, so it reads as it does in the whole.
    const ofHead = head.length < job.text.length ? await reader.parse(language, head) : undefined;
    const analysis = analyse(ofHead && !ofHead.root.hasError ? ofHead : await reader.parse(language, job.text));
    reader.freeOldTrees();
    return { analysis };
  } catch (error) {
    return { failure: `the parser failed: ${error instanceof Error ? error.message : error}`, spent: true };
  }
}
