import { LANGUAGES } from "../../languages/table.ts";
import type { Services } from "../services.ts";

export interface Failure {
  subject: string;
  problem: string;
}

/** Has a parser thread load each language's grammar, compile its queries and parse a line. */
export async function checkGrammars({ parsers }: Services): Promise<{ working: string[]; failures: Failure[] }> {
  const results = await Promise.all(LANGUAGES.map(async ({ id, grammar }) => {
    const outcome = await parsers.run({ language: id, text: "a\n", aspects: ["facts", "outline", "leads"] });
    return { grammar: grammar.name, problem: "failure" in outcome ? outcome.failure : undefined };
  }));
  return {
    working: [...new Set(results.filter(({ problem }) => !problem).map(({ grammar }) => grammar))],
    failures: results.flatMap(({ grammar, problem }) => problem ? [{ subject: `Grammar ${grammar}`, problem }] : []),
  };
}

/** Writes to the cache and reads it back. */
export function checkDataDir({ store }: Services): Failure[] {
  const written = crypto.randomUUID();
  store.index.write("doctor", new TextEncoder().encode(written));
  if (new TextDecoder().decode(store.index.read("doctor")) === written) return [];
  return [{ subject: "Data directory", problem: "it cannot be written to; name another with --data-dir" }];
}
