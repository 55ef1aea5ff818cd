import { MAX_PARSE_SECONDS, MAX_PARSER_THREADS } from "../base/limits.ts";
import type { Job, Outcome } from "./job.ts";

/** A thread is sent work ahead, so that it does not wait while this one is busy. */
const BACKLOG_CHARS = 200_000;
/** Less waiting work than this is done sooner than another thread can start. */
const CHARS_WORTH_A_THREAD = 50_000;
/** What a message costs, in characters parsed. */
const JOB_OVERHEAD_CHARS = 1_000;
const IDLE_MS = 30_000;

interface Task {
  job: Job;
  signal?: AbortSignal;
  resolve(outcome: Outcome): void;
  reject(reason: unknown): void;
}

interface Thread {
  worker: Worker;
  /** Sent and not yet answered. The first is being parsed. */
  tasks: Task[];
  timer?: ReturnType<typeof setTimeout>;
}

/** Parser threads, started on demand. One that hangs, crashes or works for a cancelled call is ended and replaced. */
export class ParserPool {
  readonly #spawn: () => Worker;
  readonly #parseSeconds: number;
  readonly #watched = new WeakSet<AbortSignal>();
  #threads: Thread[] = [];
  #waiting: Task[] = [];

  constructor(spawn: () => Worker, parseSeconds = MAX_PARSE_SECONDS) {
    this.#spawn = spawn;
    this.#parseSeconds = parseSeconds;
  }

  /** Rejects only when cancelled. Whatever else goes wrong is that one file's `failure`. */
  run(job: Job, signal?: AbortSignal): Promise<Outcome> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      if (signal && !this.#watched.has(signal)) {
        this.#watched.add(signal);
        signal.addEventListener("abort", () => this.#cancel((task) => task.signal === signal, signal.reason));
      }
      this.#waiting.push({ job, signal, resolve, reject });
      this.#dispatch();
    });
  }

  /** Ends every thread. A later job starts a new one. */
  close(): void {
    this.#cancel(() => true, new DOMException("The parsers were closed.", "AbortError"));
    for (const thread of this.#threads) this.#end(thread);
  }

  #cancel(isCancelled: (task: Task) => boolean, reason: unknown): void {
    for (const thread of this.#threads) if (thread.tasks.some(isCancelled)) this.#end(thread);
    for (const task of this.#waiting.filter(isCancelled)) task.reject(reason);
    this.#waiting = this.#waiting.filter((task) => !isCancelled(task));
    this.#dispatch();
  }

  #dispatch(): void {
    while (this.#waiting.length > 0) {
      const thread = this.#threadWithRoom();
      if (!thread) return;
      const task = this.#waiting.shift()!;
      if (thread.tasks.push(task) === 1) this.#setTimer(thread);
      thread.worker.postMessage(task.job);
    }
  }

  #threadWithRoom(): Thread | undefined {
    const loads = this.#threads.map(({ tasks }) =>
      tasks.reduce((sum, { job }) => sum + job.text.length + JOB_OVERHEAD_CHARS, 0)
    );
    const least = Math.min(...loads);
    const mayGrow = this.#threads.length < Math.min(navigator.hardwareConcurrency, MAX_PARSER_THREADS);
    if (mayGrow && least > CHARS_WORTH_A_THREAD) return this.#start();
    return least < BACKLOG_CHARS ? this.#threads[loads.indexOf(least)] : undefined;
  }

  #start(): Thread {
    const thread: Thread = { worker: this.#spawn(), tasks: [] };
    thread.worker.onmessage = ({ data }: MessageEvent<Outcome>) => this.#answer(thread, data);
    thread.worker.onerror = (event) => {
      event.preventDefault();
      this.#answer(thread, { failure: `the parser crashed: ${event.message}`, spent: true });
    };
    this.#threads.push(thread);
    return thread;
  }

  #answer(thread: Thread, outcome: Outcome): void {
    if (!this.#threads.includes(thread)) return;
    thread.tasks.shift()?.resolve(outcome);
    if (outcome.spent) this.#end(thread);
    else this.#setTimer(thread);
    this.#dispatch();
  }

  #setTimer(thread: Thread): void {
    clearTimeout(thread.timer);
    const tooSlow = { failure: `parsing took more than ${this.#parseSeconds} seconds`, spent: true };
    thread.timer = thread.tasks.length > 0
      ? setTimeout(() => this.#answer(thread, tooSlow), this.#parseSeconds * 1000)
      : setTimeout(() => this.#end(thread), IDLE_MS);
  }

  /** What the thread had not answered goes back to the head of the queue. */
  #end(thread: Thread): void {
    clearTimeout(thread.timer);
    thread.worker.terminate();
    this.#threads = this.#threads.filter((other) => other !== thread);
    this.#waiting.unshift(...thread.tasks.splice(0));
  }
}
