import { Refusal } from "../base/refusal.ts";
import { oneLine, visible } from "../base/text.ts";
import type { Host } from "./command.ts";

const EXIT_REFUSED = 2;
/** Apart from every code that a command gives a meaning, so that a crash never reads as a ruling. */
const EXIT_BUG = 70;

const CLEAR_LINE = "\r\x1b[K";
const PROGRESS_INTERVAL_MS = 100;
const PROGRESS_WIDTH = 78;

export type Terminal = Pick<Host, "out" | "err" | "colour" | "isInteractive" | "work" | "readStdin">;

/** The standard streams. A `dumb` terminal gets neither colour nor progress. */
export function openTerminal(dumb: boolean): Terminal {
  let progressShown = false;
  let lastProgress = performance.now();

  function write(stream: Stream, text: string): void {
    if (progressShown) writeAll(Deno.stderr, CLEAR_LINE);
    progressShown = false;
    writeAll(stream, text);
  }

  function progress(done: number, total: number, message: string): void {
    if (performance.now() - lastProgress < PROGRESS_INTERVAL_MS) return;
    lastProgress = performance.now();
    write(Deno.stderr, `${done}/${total} ${oneLine(message)}`.slice(0, PROGRESS_WIDTH));
    progressShown = true;
  }

  return {
    out: (text) => write(Deno.stdout, text),
    err: (text) => write(Deno.stderr, text),
    colour: !dumb && !Deno.noColor && Deno.stdout.isTerminal(),
    isInteractive: Deno.stdin.isTerminal() && Deno.stdout.isTerminal(),
    work: !dumb && Deno.stderr.isTerminal() ? { progress } : {},
    readStdin: () => new Response(Deno.stdin.readable).text(),
  };
}

/** Explains a failure, and returns the exit code for it. */
export function reportFailure(error: unknown, terminal: Terminal = openTerminal(true)): number {
  if (error instanceof Refusal) {
    terminal.err(visible(`elenchus: ${error.message}\n${error.next}\n`));
    return EXIT_REFUSED;
  }
  const trace = error instanceof Error ? error.stack ?? error.message : String(error);
  terminal.err(visible(`elenchus: This is a bug in Elenchus. Please report it with these lines.\n${trace}\n`));
  return EXIT_BUG;
}

interface Stream {
  writeSync(bytes: Uint8Array): number;
}

/** When the reader has gone (`| head`), the text is dropped, so that the command still ends with its own code. */
function writeAll(stream: Stream, text: string): void {
  let bytes = new TextEncoder().encode(text);
  while (bytes.length > 0) {
    try {
      bytes = bytes.subarray(stream.writeSync(bytes));
    } catch (error) {
      if (error instanceof Deno.errors.BrokenPipe || error instanceof Deno.errors.ConnectionReset) return;
      if (!(error instanceof Deno.errors.WouldBlock)) throw unwritable(error);
      // Another process on this pipe has made it non-blocking, and it is full.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
}

function unwritable(error: unknown): Refusal {
  return new Refusal("OUTPUT_FAILED", {
    problem: `The output could not be written: ${(error as Error).message}.`,
    next: "Check that the disk has room, and run the command again.",
  });
}
