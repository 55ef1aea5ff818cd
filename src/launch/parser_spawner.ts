// In Deno 2.9, a thread that another worker starts sleeps for a second, waiting for a debugger. So the launcher starts
// the first parser, while it still may, and that one loads nothing until it is handed a port.

import type { ParserWorker } from "../code/parse/parser_pool.ts";

/** The launcher's parser, as the confined thread reaches it. */
export interface Standby {
  connect(port: MessagePort): void;
  terminate(): void;
}

export function parserSpawner(entry: string, standby: Standby): () => ParserWorker {
  const unused = [standby];
  return () => {
    const { port1, port2 } = new MessageChannel();
    const parser: ParserWorker = {
      onmessage: null,
      onerror: null,
      postMessage: (job) => port1.postMessage(job),
      terminate() {
        port1.close();
        thread.terminate();
      },
    };
    const thread = unused.pop() ?? startNested(entry, (event) => parser.onerror?.(event));
    port1.onmessage = (event) => parser.onmessage?.(event);
    thread.connect(port2);
    return parser;
  };
}

function startNested(entry: string, onError: (event: ErrorEvent) => void): Standby {
  const worker = new Worker(entry, { type: "module", name: "parser" });
  worker.onerror = onError;
  return { connect: (port) => worker.postMessage({ port }, [port]), terminate: () => worker.terminate() };
}
