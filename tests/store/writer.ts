// A process that writes to the store in DIR. It prints one line for each write that returned, or the refusal's code.
import { Store } from "../../src/store/store.ts";

const [dir, job, name, count] = Deno.args;
const { sessions, baselines, decisions, index } = new Store(dir);
const say = (line) => Deno.stdout.writeSync(new TextEncoder().encode(`${line}\n`));
const padding = "x".repeat(20_000);

const JOBS = {
  // `at` is the length of the log that the writer saw, so two writers at once would show.
  append: (id) => sessions.locked("s", (log) => log.append({ id, at: sessions.read("s").entries.length, padding })),
  create: (id) => sessions.create(id, {}, { padding }),
  update: (id) => baselines.update("k", (current) => ({ ids: [...current?.ids ?? [], id], padding })),
  decide: (id) => decisions.append("k", { id, padding }),
  cache: (id) => index.write(id, new TextEncoder().encode(padding)),
};

try {
  for (let n = 0; n < Number(count); n++) {
    await JOBS[job](`${name}-${n}`);
    say(`${name}-${n}`);
  }
} catch (error) {
  say(error.code);
}
