import { MAX_PARSE_SECONDS, MAX_PARSER_THREADS } from "../../base/limits.ts";
import type { Job, Outcome } from "./job.ts";

/** A thread is sent work ahead, so that it does not wait while this one is busy. */
const BACKLOG_CHARS = 200_000;
/** A new thread compiles every grammar and query again, so one starts only when the last has been busy for as long. */
const BUSY_MS_WORTH_A_THREAD = 1_200;
/** It must also have been given this much, or it was busy with its own start. */
const CHARS_WORTH_A_THREAD = 600_000;
/** What a message costs, in characters parsed. */
const JOB_OVERHEAD_CHARS = 1_000;
/** A thread keeps the memory that its largest file needed, so files over this size all go to one. */
const LARGE_FILE_CHARS = 100_000;
/** So do the first files of a language: a few are not worth loading its grammar twice. */
const RARE_LANGUAGE_JOBS = 20;
/**
 * A thread that has parsed this much ends when its work does, to give linking its 100 MB. A review parses less, and
 * would pay for each grammar's optimising again: PowerShell's takes 350 MB for some seconds.
 */
const WORN_AFTER_CHARS = 24_000_000;
/** A process that holds this much memory starts no further thread, and with this much it keeps only one. */
const NO_NEW_THREAD_BYTES = 330 * 1024 * 1024;
const ONE_THREAD_BYTES = 520 * 1024 * 1024;
const IDLE_MS = 5_000;
const WATCH_MS = 250;

/** The part of a `Worker` that the pool uses. */
export interface ParserWorker {
  onmessage: ((event: MessageEvent) => void) | null;
  onerror: ((event: ErrorEvent) => void) | null;
  postMessage(job: Job): void;
  terminate(): void;
}

interface Task {
  job: Job;
  /** In characters parsed. */
  cost: number;
  signal?: AbortSignal;
  resolve(outcome: Outcome): void;
  reject(reason: unknown): void;
}

interface Thread {
  worker: ParserWorker;
  /** Sent and not yet answered. The first is being parsed. */
  tasks: Task[];
  /** The cost of `tasks`, and of all that it was ever sent. */
  load: number;
  wear: number;
  /** When it last had nothing to do, and when it last began a task or finished one. */
  idleAt: number;
  activeAt: number;
  watchdog?: ReturnType<typeof setInterval>;
}

/** Parser threads, started on demand. One that hangs, crashes or works for a cancelled call is ended and replaced. */
export class ParserPool {
  readonly #spawn: () => ParserWorker;
  readonly #parseSeconds: number;
  readonly #watched = new WeakSet<AbortSignal>();
  readonly #jobCounts = new Map<string, number>();
  #threads: Thread[] = [];
  #waiting: Task[] = [];

  constructor(spawn: () => ParserWorker, parseSeconds = MAX_PARSE_SECONDS) {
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
      this.#jobCounts.set(job.language, (this.#jobCounts.get(job.language) ?? 0) + 1);
      this.#waiting.push({ job, cost: job.text.length + JOB_OVERHEAD_CHARS, signal, resolve, reject });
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
      const thread = this.#threadFor(this.#waiting[0].job);
      if (!thread) return;
      this.#send(thread, this.#waiting.shift()!);
    }
  }

  #send(thread: Thread, task: Task): void {
    if (thread.tasks.push(task) === 1) thread.idleAt = thread.activeAt = performance.now();
    thread.load += task.cost;
    thread.wear += task.cost;
    thread.watchdog ??= setInterval(() => this.#watch(thread), WATCH_MS);
    thread.worker.postMessage(task.job);
  }

  #threadFor(job: Job): Thread | undefined {
    if (this.#threads.length === 0) return this.#start();
    const usable = this.#threads.length > 1 && holdsMoreThan(ONE_THREAD_BYTES) ? [this.#threads[0]] : this.#threads;
    const freest = usable.reduce((a, b) => a.load <= b.load ? a : b);
    if (freest.load < BACKLOG_CHARS) return this.#isForAnyThread(job) ? freest : this.#threads[0];
    const mayGrow = this.#threads.length < Math.min(navigator.hardwareConcurrency, MAX_PARSER_THREADS);
    const { idleAt, wear } = this.#threads.at(-1)!;
    const isWorthIt = performance.now() - idleAt > BUSY_MS_WORTH_A_THREAD && wear > CHARS_WORTH_A_THREAD;
    // A thread can take a second to start. It counts as full until it answers, so that no real job waits for it.
    const warmUp = { job: { ...job, text: "", aspects: [] }, cost: BACKLOG_CHARS, resolve() {}, reject() {} };
    if (mayGrow && isWorthIt && !holdsMoreThan(NO_NEW_THREAD_BYTES)) this.#send(this.#start(), warmUp);
    return undefined;
  }

  #isForAnyThread({ text, language }: Job): boolean {
    return text.length <= LARGE_FILE_CHARS && this.#jobCounts.get(language)! > RARE_LANGUAGE_JOBS;
  }

  #start(): Thread {
    const thread: Thread = { worker: this.#spawn(), tasks: [], load: 0, wear: 0, idleAt: 0, activeAt: 0 };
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
    const task = thread.tasks.shift();
    task?.resolve(outcome);
    thread.load -= task?.cost ?? 0;
    thread.activeAt = performance.now();
    if (outcome.spent) this.#end(thread);
    this.#dispatch();
    if (thread.tasks.length > 0) return;
    const isSpare = thread !== this.#threads[0] && holdsMoreThan(ONE_THREAD_BYTES);
    if (isSpare || thread.wear > WORN_AFTER_CHARS) this.#end(thread);
  }

  #watch(thread: Thread): void {
    const quietMs = performance.now() - thread.activeAt;
    if (thread.tasks.length === 0) {
      if (quietMs > IDLE_MS) this.#rest(thread);
    } else if (quietMs > this.#parseSeconds * 1000) {
      this.#answer(thread, {
        failure: `parsing took more than ${this.#parseSeconds} seconds`,
        timedOut: true,
        spent: true,
      });
    } else this.#dispatch();
  }

  /** The oldest thread is kept, so that the next small question is answered at once. */
  #rest(thread: Thread): void {
    if (thread !== this.#threads[0]) return this.#end(thread);
    clearInterval(thread.watchdog);
    thread.watchdog = undefined;
  }

  /** What the thread had not answered goes back to the head of the queue. */
  #end(thread: Thread): void {
    // First, since closing a port hands over its queued answers at once, without the one that was on its way.
    this.#threads = this.#threads.filter((other) => other !== thread);
    clearInterval(thread.watchdog);
    thread.worker.terminate();
    this.#waiting.unshift(...thread.tasks.splice(0));
  }
}

function holdsMoreThan(bytes: number): boolean {
  return Deno.memoryUsage().rss > bytes;
}
