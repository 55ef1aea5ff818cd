// Seeded random histories, with real git and a real client, against the model.
// ELENCHUS_TEST_HISTORIES=500 runs that many, from the seed ELENCHUS_TEST_SEED.
import { join } from "node:path";
import { withServer } from "../support/client.ts";
import { agreesWithModel, followNext, resumeAgrees } from "./checks.ts";
import { STEPS } from "./steps.ts";
import { World } from "./world.ts";

const HISTORIES = Number(Deno.env.get("ELENCHUS_TEST_HISTORIES") ?? 4);
const FIRST_SEED = Number(Deno.env.get("ELENCHUS_TEST_SEED") ?? 0);
const STEPS_PER_HISTORY = 16;
/** A process for each check would take most of the time, so only some histories end with one. */
const SHELL_EVERY = 10;
const WEIGHTS = Object.fromEntries(Object.entries(STEPS).map(([name, { weight }]) => [name, weight]));

async function play(world, shell) {
  for (let taken = 0; taken < STEPS_PER_HISTORY;) {
    const name = world.weighted(WEIGHTS);
    const told = world.story.push(name) - 1;
    world.tick();
    if (await STEPS[name].run(world) === false) {
      world.story.length = told;
      continue;
    }
    taken++;
    world.count(name);
    const gate = await agreesWithModel(world);
    if (world.chance(0.3)) await resumeAgrees(world, gate);
  }
  world.story.push("follow next, at the end");
  await followNext(world);
  await resumeAgrees(world, await agreesWithModel(world, { shell }));
}

Deno.test("the gate agrees with the model on random histories", (test) =>
  withServer(async (server) => {
    const counts = {};
    for (let seed = FIRST_SEED; seed < FIRST_SEED + HISTORIES; seed++) {
      await test.step(`seed ${seed}`, async () => {
        const world = new World(server, seed, counts);
        try {
          await play(world, seed % SHELL_EVERY === 0);
        } catch (error) {
          throw new Error(`After these steps:\n${world.story.join("\n")}`, { cause: error });
        } finally {
          Deno.removeSync(world.checkout.dir, { recursive: true });
          for (const { name } of Deno.readDirSync(server.dataDir)) {
            Deno.removeSync(join(server.dataDir, name), { recursive: true });
          }
        }
      });
    }
    console.log(Object.entries(counts).map(([what, count]) => `${what}: ${count}`).join("; "));
  }));
